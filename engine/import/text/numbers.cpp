#include "engine/import/text/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/text.h"

namespace ks {
namespace {

/// "1,234,567": one to three digits with no leading zero, then groups of three.
bool is_digit_grouped(std::string_view whole, char mark) {
  if (whole.starts_with('-') || whole.starts_with('+')) whole.remove_prefix(1);
  const auto groups = split(whole, mark);
  const auto is_group = [](std::string_view group) { return group.size() == 3; };
  return groups.size() > 1 && !groups[0].empty() && groups[0].size() <= 3 && groups[0][0] != '0' &&
         std::all_of(groups.begin() + 1, groups.end(), is_group) &&
         whole.find_first_not_of(std::string("0123456789") + mark) == std::string_view::npos;
}

}  // namespace

std::string with_decimal_point(std::string_view text) {
  const auto last = text.find_last_of(".,");
  if (last == std::string_view::npos) return std::string(text);
  const char mark = text[last];
  const char other = mark == ',' ? '.' : ',';

  std::string number(text);
  if (text.find(mark) != last) {
    if (is_digit_grouped(text, mark)) std::erase(number, mark);
    return number;
  }
  if (is_digit_grouped(text.substr(0, last), other)) std::erase(number, other);
  number[number.rfind(mark)] = '.';
  return parse_real(number) ? number : std::string(text);
}

std::optional<double> parse_decimal(std::string_view text) {
  text = trim(text);
  if (const auto plain = parse_real(text)) return plain;
  return parse_real(with_decimal_point(text));
}

bool has_ambiguous_comma(std::string_view text) {
  return std::ranges::count(text, ',') == 1 && is_digit_grouped(text, ',');
}

std::optional<double> parse_time_unit(std::string_view unit) {
  // The micro sign and the Greek letter mu look alike, and both are in use; so is mu's capital.
  static constexpr std::array<std::pair<std::string_view, double>, 10> prefixes{{{"", 1},
                                                                                 {"m", 1e-3},
                                                                                 {"milli", 1e-3},
                                                                                 {"u", 1e-6},
                                                                                 {"\u00b5", 1e-6},
                                                                                 {"\u03bc", 1e-6},
                                                                                 {"\u039c", 1e-6},
                                                                                 {"micro", 1e-6},
                                                                                 {"n", 1e-9},
                                                                                 {"nano", 1e-9}}};
  const std::string lower = to_lower(trim(unit));
  for (const auto& [prefix, seconds] : prefixes) {
    if (!lower.starts_with(prefix)) continue;
    const auto rest = std::string_view(lower).substr(prefix.size());
    if (rest == "s" || rest == "sec" || rest == "secs" || rest == "second" || rest == "seconds")
      return seconds;
  }
  return std::nullopt;
}

std::string time_unit_name(double unit_s) {
  for (const char* name : {"ns", "µs", "ms", "s"}) {
    if (parse_time_unit(name) == unit_s) return name;
  }
  return fmt::format("{} s", unit_s);
}

}  // namespace ks
