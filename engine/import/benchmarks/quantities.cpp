#include "engine/import/benchmarks/quantities.h"

#include <fmt/format.h>

#include <cmath>

#include "engine/base/text.h"
#include "engine/import/text/characters.h"
#include "engine/import/text/numbers.h"
#include "engine/model/axes.h"

namespace ks::benchmarks {

std::optional<double> parse_rate(std::string_view text, std::string_view column_unit, double kilo) {
  const auto quantity = parse_quantity(text);
  if (!quantity) return std::nullopt;
  const bool has_own_unit = !quantity->unit.empty() && quantity->unit != "/s";
  const std::string unit = to_lower(has_own_unit ? quantity->unit : column_unit);
  if (unit.empty()) return quantity->number;
  if (!is_letter(unit[0])) return std::nullopt;
  const auto step = std::string_view("kmgtp").find(unit[0]);
  if (step == std::string_view::npos) return quantity->number;
  const bool is_binary = unit.size() > 1 && unit[1] == 'i' && !unit.substr(1).starts_with("item");
  return quantity->number * std::pow(is_binary ? 1024 : kilo, static_cast<double>(step + 1));
}

std::optional<double> parse_fraction(std::string_view text, std::string_view column_unit) {
  const auto quantity = parse_quantity(text);
  if (!quantity || (!quantity->unit.empty() && quantity->unit != "%")) return std::nullopt;
  return quantity->unit == "%" || column_unit == "%" ? quantity->number / 100 : quantity->number;
}

std::optional<std::int64_t> parse_count(std::string_view text) {
  const auto quantity = parse_quantity(text);
  if (!quantity || quantity->number < 1 || quantity->number > 1e18) return std::nullopt;
  if (!quantity->unit.empty() && !equals_ignoring_case(quantity->unit, "x")) return std::nullopt;
  return std::llround(quantity->number);
}

bool is_affirmative(std::string_view text) {
  return equals_ignoring_case(text, "true") || equals_ignoring_case(text, "yes") || text == "1";
}

std::string axis_value(std::string_view text) {
  text = trim(text);
  const auto real = text.find_first_of(".eE") == std::string_view::npos ? std::nullopt : parse_real(text);
  if (!real) return canonical_axis_value(text);
  // Spreadsheets and "%g" write large whole numbers with an exponent.
  if (std::abs(*real) < 1e15 && *real == std::round(*real)) return std::to_string(std::llround(*real));
  return canonical_axis_value(fmt::format("{:.14g}", *real));
}

}  // namespace ks::benchmarks
