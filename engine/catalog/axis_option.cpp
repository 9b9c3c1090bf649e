#include "engine/catalog/axis_option.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/model/axes.h"

namespace ks {
namespace {

std::optional<std::int64_t> parse_whole_number(std::string_view text) {
  if (const auto plain = parse_integer(canonical_axis_value(text))) return plain;
  if (const auto sign = text.find_first_of("+-"); text.starts_with("2^") && sign != std::string_view::npos) {
    const auto power = parse_integer(canonical_axis_value(text.substr(0, sign)));
    const auto step = parse_integer(text.substr(sign));
    std::int64_t sum = 0;
    if (!power || !step || __builtin_add_overflow(*power, *step, &sum)) return std::nullopt;
    return sum;
  }
  const auto real = parse_real(text);
  if (!real || *real != std::trunc(*real) || std::abs(*real) > 0x1p53) return std::nullopt;
  return static_cast<std::int64_t>(*real);
}

/// nvbench's FIRST:LAST:STEP, which includes LAST. Anything else is one value.
std::vector<std::string> expand_range(std::string_view text) {
  const auto parts = split(text, ':');
  std::vector<double> bounds;
  for (const auto part : parts) {
    if (const auto number = parse_real(trim(part))) bounds.push_back(*number);
  }
  if (parts.size() < 2 || parts.size() > 3 || bounds.size() != parts.size()) return {std::string(text)};
  const double step = bounds.size() == 3 ? bounds[2] : 1;
  const double steps = (bounds[1] - bounds[0]) / step;
  constexpr int max_steps = 100'000;
  if (!(steps >= 0 && steps < max_steps)) {
    throw Error(ErrorKind::bad_input,
                fmt::format("the range {} must have from 1 to {} values", text, max_steps));
  }
  std::vector<std::string> values;
  for (int i = 0; i <= steps + 1e-9; ++i) values.push_back(fmt::format("{:.15g}", bounds[0] + i * step));
  return values;
}

std::vector<std::string> listed_values(const AxisSpec& axis) {
  if (axis.kind == AxisSpec::Kind::flag) return {"false", "true"};
  std::vector<std::string> values = axis.values;
  for (const std::string& value : axis.host_values) {
    if (std::ranges::find(values, value) == values.end()) values.push_back(value);
  }
  return values;
}

}  // namespace

AxisOption parse_axis_option(std::string_view text) {
  const auto equals = text.find('=');
  std::string_view name = trim(text.substr(0, equals));
  std::string_view list = equals == std::string_view::npos ? "" : trim(text.substr(equals + 1));
  const bool has_exponents = to_lower(name).ends_with("[pow2]");
  if (has_exponents) name.remove_suffix(6);
  if (list.starts_with('[') && list.ends_with(']')) list = list.substr(1, list.size() - 2);

  AxisOption option{canonical_axis_name(name), {}};
  for (const auto item : split(list, ',')) {
    if (trim(item).empty()) continue;
    for (const std::string& value : expand_range(trim(item)))
      option.values.push_back(has_exponents ? "2^" + value : value);
  }
  if (option.name.empty() || option.values.empty()) {
    throw Error(ErrorKind::bad_input,
                fmt::format("'{}' gives no axis values; write it like T=I32,I64 or Elements=2^20", text));
  }
  return option;
}

std::optional<std::string> parse_axis_value(const AxisSpec& axis, std::string_view text) {
  if (axis.kind == AxisSpec::Kind::integer) {
    const auto number = parse_whole_number(text);
    return number ? std::optional(std::to_string(*number)) : std::nullopt;
  }
  if (axis.kind == AxisSpec::Kind::real) {
    const auto number = parse_real(canonical_axis_value(text));
    return number ? std::optional(fmt::format("{}", *number)) : std::nullopt;
  }
  const auto values = listed_values(axis);
  auto found = std::ranges::find(values, text);
  if (found == values.end())
    found =
        std::ranges::find_if(values, [&](const auto& value) { return equals_ignoring_case(value, text); });
  if (found == values.end()) found = std::ranges::find(values, canonical_axis_value(text));
  return found == values.end() ? std::nullopt : std::optional(*found);
}

std::string describe_axis_values(const AxisSpec& axis) {
  if (axis.kind == AxisSpec::Kind::integer) return "any whole number, such as 1000, 2^20 or 2^32+1";
  return axis.kind == AxisSpec::Kind::real ? "any number" : join(listed_values(axis), ", ");
}

}  // namespace ks
