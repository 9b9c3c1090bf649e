#include "engine/import/benchmarks/quantities.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/duration.h"
#include "engine/base/text.h"
#include "engine/import/text/characters.h"
#include "engine/import/text/numbers.h"
#include "engine/model/axes.h"

namespace ks::benchmarks {
namespace {

/// For "", "k", "gi" and so on.
std::optional<double> scale_of_prefix(std::string_view prefix, double kilo) {
  if (prefix.empty()) return 1;
  const auto step = std::string_view("kmgtp").find(prefix[0]);
  if (step == std::string_view::npos || (prefix.size() > 1 && prefix.substr(1) != "i")) return std::nullopt;
  return std::pow(prefix.size() > 1 ? 1024 : kilo, static_cast<double>(step + 1));
}

/// Also gives the centre of "19.944 [-0.5, +0.2] us" and of "19.[444 / 944 / 990] us".
std::string without_asides(std::string_view cell) {
  std::string text;
  for (std::size_t at = 0; at < cell.size(); ++at) {
    const auto close =
        cell[at] == '[' || cell[at] == '(' ? cell.find_first_of("])", at) : std::string_view::npos;
    if (close == std::string_view::npos) {
      if (cell[at] != '*' && cell[at] != '`' && cell[at] != '~') text += cell[at];
      continue;
    }
    const auto parts = split(cell.substr(at + 1, close - at - 1), '/');
    if (parts.size() == 3 && cell[at] == '[') text += trim(parts[1]);
    if (parts.size() == 1 && parse_time_unit(parts[0]) && parse_real(trim(text))) text += parts[0];
    at = close;
  }
  return text;
}

}  // namespace

bool is_among(std::string_view word, std::string_view words) {
  while (!words.empty()) {
    const auto end = std::min(words.find(' '), words.size());
    if (end == word.size() && equals_ignoring_case(word, words.substr(0, end))) return true;
    words.remove_prefix(std::min(end + 1, words.size()));
  }
  return false;
}

std::optional<Figure> parse_figure(std::string_view cell) {
  std::string text = without_asides(cell);
  Figure figure;
  for (const std::string_view mark : {"\u00b1", "+/-", "+-"}) {
    const auto at = text.find(mark);
    if (at == std::string::npos) continue;
    figure.spread = trim(std::string_view(text).substr(at + mark.size()));
    text.resize(at);
  }
  const auto quantity = parse_quantity(text);
  if (!quantity) return std::nullopt;
  const auto words = split_words(quantity->unit);
  // A tick or a coloured dot may follow.
  const auto is_symbol = [](std::string_view word) {
    return word != "\u00d7" && std::ranges::all_of(word, [](char c) { return (c & 0x80) != 0; });
  };
  for (const std::string_view word : words) {
    // In "1.250 ms [-5, +2] us", the second unit is the bracket's.
    if (!is_symbol(word) && !(parse_time_unit(figure.unit) && parse_time_unit(word))) figure.unit += word;
  }
  // "16x16" and "1: Naive" are names.
  if (figure.unit.find_first_of("0123456789:,") != std::string::npos) return std::nullopt;
  if (const auto slash = figure.unit.find('/');
      slash != std::string::npos && parse_time_unit(figure.unit.substr(0, slash)))
    figure.unit.resize(slash);
  if (const auto spread = parse_quantity(figure.spread); spread && figure.unit.empty() && spread->unit != "%")
    figure.unit = spread->unit;
  figure.number = quantity->number;
  figure.step = last_digit_of(text);
  return figure;
}

double last_digit_of(std::string_view text) {
  text = trim(text);
  const auto end = std::min(text.find_first_not_of("+-0123456789."), text.size());
  const auto point = std::min(text.find('.'), end);
  const auto exponent = end < text.size() && (text[end] == 'e' || text[end] == 'E')
                            ? parse_quantity(text.substr(end + 1))
                            : std::nullopt;
  return std::pow(
      10, (exponent ? exponent->number : 0) - static_cast<double>(point == end ? 0 : end - point - 1));
}

bool is_blank_figure(std::string_view cell) {
  return is_among(cell, "- -- \u2013 \u2014 n/a na nan none");
}

std::optional<RateUnit> parse_rate_unit(std::string_view unit, double kilo) {
  const std::string lower = to_lower(trim(unit));
  const auto slash = lower.rfind('/');
  const bool is_per_second = slash != std::string::npos && parse_time_unit(lower.substr(slash + 1)) == 1.0;
  const std::string_view amount = std::string_view(lower).substr(0, is_per_second ? slash : lower.size());
  constexpr std::array<std::pair<ColumnRole, std::string_view>, 3> amounts{
      {{ColumnRole::bandwidth, "b byte bytes"},
       {ColumnRole::flop_rate, "flop flops op ops"},
       {ColumnRole::item_rate, "item items elem elems elements key keys row rows pairs samples pix pixels"}}};
  for (const auto& [role, nouns] : amounts) {
    for (std::size_t length = 0; length < std::min<std::size_t>(3, amount.size()); ++length) {
      const auto scale = scale_of_prefix(amount.substr(0, length), kilo);
      if (!scale || !is_among(amount.substr(length), nouns)) continue;
      // "Flops" may be a count, and "ops/s" counts calls.
      if (role == ColumnRole::flop_rate && amount.substr(length).starts_with("op") && *scale < 1e9)
        return is_per_second ? std::optional(RateUnit{ColumnRole::item_rate, *scale}) : std::nullopt;
      if (is_per_second || (role == ColumnRole::flop_rate && length > 0 && amount.ends_with('s')))
        return RateUnit{role, *scale};
    }
  }
  if (!is_per_second || amount.empty() || !std::ranges::all_of(amount, is_letter)) return std::nullopt;
  return RateUnit{ColumnRole::item_rate, scale_of_prefix(amount, kilo).value_or(1)};
}

std::optional<double> parse_rate(std::string_view text, std::string_view column_unit, double kilo) {
  const auto figure = parse_figure(text);
  if (!figure) return std::nullopt;
  const bool has_own_unit = !figure->unit.empty() && figure->unit != "/s";
  const std::string unit = to_lower(has_own_unit ? figure->unit : column_unit);
  if (const auto rate = parse_rate_unit(unit, kilo)) return figure->number * rate->scale;
  if (const auto scale = scale_of_prefix(unit, kilo)) return figure->number * *scale;
  return has_own_unit && !is_among(unit, "flops") ? std::nullopt : std::optional(figure->number);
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
  // A count has no decimals, so the point in "152.569" groups digits.
  const bool is_grouped =
      last_digit_of(text) == std::pow(10, -3.0) && quantity->number != std::floor(quantity->number);
  return std::llround(quantity->number * (is_grouped ? 1000 : 1));
}

bool is_affirmative(std::string_view text) {
  return equals_ignoring_case(text, "true") || equals_ignoring_case(text, "yes") || text == "1";
}

std::string axis_value(std::string_view text) {
  text = trim(text);
  // rocThrust names its sizes as C++ does.
  if (text.starts_with("1 << ") && parse_integer(text.substr(5)))
    return canonical_axis_value(fmt::format("2^{}", text.substr(5)));
  const auto real = text.find_first_of(".eE") == std::string_view::npos ? std::nullopt : parse_real(text);
  if (!real) return canonical_axis_value(text);
  // Spreadsheets and "%g" write large whole numbers with an exponent.
  if (std::abs(*real) < 1e15 && *real == std::round(*real)) return std::to_string(std::llround(*real));
  return canonical_axis_value(fmt::format("{:.14g}", *real));
}

}  // namespace ks::benchmarks
