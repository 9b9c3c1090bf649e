#include "engine/model/axes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

#include "engine/base/text.h"

namespace ks {
namespace {

constexpr std::array<std::string_view, 17> element_type_names{"I8",  "U8",  "I16",  "U16",  "I32", "U32",
                                                              "I64", "U64", "I128", "U128", "F16", "BF16",
                                                              "F32", "F64", "C32",  "C64",  "C128"};

std::size_t element_type_rank(std::string_view name) {
  return std::ranges::find(element_type_names, name) - element_type_names.begin();
}

/// Reads "2^16" and "2^16 = 65536".
std::optional<std::int64_t> parse_power_of_two(std::string_view text) {
  if (!text.starts_with("2^")) return std::nullopt;
  const auto sides = split(text.substr(2), '=');
  const auto exponent = parse_integer(trim(sides[0]));
  if (!exponent || *exponent < 0 || *exponent > 62 || sides.size() > 2) return std::nullopt;
  const std::int64_t value = std::int64_t{1} << *exponent;
  if (sides.size() == 2 && parse_integer(trim(sides[1])) != value) return std::nullopt;
  return value;
}

}  // namespace

void Axes::set(std::string_view name, std::string value) {
  const auto found = std::ranges::find(values_, name, &AxisValue::name);
  if (found == values_.end()) {
    values_.push_back({std::string(name), std::move(value)});
  } else {
    found->value = std::move(value);
  }
}

std::optional<std::string_view> Axes::find(std::string_view name) const {
  // Rows list their axes in one order, and callers go down a column or along a row. So a search that starts
  // where the last one ended takes a step or two, even among hundreds of axes.
  thread_local std::size_t last_found = 0;
  std::size_t position = last_found;
  for (std::size_t tried = 0; tried < values_.size(); ++tried, ++position) {
    if (position >= values_.size()) position = 0;
    if (values_[position].name != name) continue;
    last_found = position;
    return values_[position].value;
  }
  return std::nullopt;
}

Axes Axes::without(std::string_view name) const {
  Axes rest = *this;
  std::erase_if(rest.values_, [&](const AxisValue& axis) { return axis.name == name; });
  return rest;
}

std::string Axes::key() const {
  std::vector<std::string> parts;
  parts.reserve(values_.size());
  for (const auto& [name, value] : values_) parts.push_back(fmt::format("{}\x1f{}", name, value));
  std::ranges::sort(parts);
  return join(parts, "\x1e");
}

std::string Axes::label() const {
  std::vector<std::string> parts;
  parts.reserve(values_.size());
  for (const auto& [name, value] : values_) parts.push_back(name + "=" + display_axis_value(value));
  return join(parts, " ");
}

std::string canonical_axis_name(std::string_view name) {
  name = trim(name);
  const std::string lower = to_lower(name);
  if (lower.ends_with("{ct}") || lower.ends_with("{io}")) name.remove_suffix(4);
  return std::string(trim(name));
}

std::string canonical_axis_value(std::string_view value) {
  value = trim(value);
  if (const auto power = parse_power_of_two(value)) return std::to_string(*power);
  if (auto upper = to_upper(value); element_type_rank(upper) < element_type_names.size()) return upper;
  if (auto lower = to_lower(value); lower == "true" || lower == "false") return lower;
  if (value.find('.') != std::string_view::npos) {
    if (const auto real = parse_real(value)) return fmt::format("{}", *real);
  }
  return std::string(value);
}

std::string display_axis_value(std::string_view value) {
  const auto number = parse_integer(value);
  if (!number || *number < 65536) return std::string(value);
  const auto bits = static_cast<std::uint64_t>(*number);
  return std::has_single_bit(bits) ? fmt::format("2^{}", std::countr_zero(bits)) : std::string(value);
}

bool axis_value_less(std::string_view a, std::string_view b) {
  const auto rank = [](std::string_view value) {
    const auto number = parse_real(value);
    return std::tuple(!number, number.value_or(0), element_type_rank(value), value);
  };
  return rank(a) < rank(b);
}

}  // namespace ks
