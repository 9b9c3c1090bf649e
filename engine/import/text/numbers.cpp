#include "engine/import/text/numbers.h"

#include <algorithm>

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

}  // namespace ks
