#include "engine/import/traces/exact_number.h"

#include "engine/import/text/characters.h"
#include "engine/model/dispatch.h"

namespace ks {
namespace {

bool take_minus_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

std::string_view take_digits(std::string_view& text) {
  std::size_t count = 0;
  while (count < text.size() && is_digit(text[count])) ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

/// What follows the digits: nothing, or an exponent.
std::optional<int> parse_exponent(std::string_view text) {
  if (text.empty()) return 0;
  if (text.front() != 'e' && text.front() != 'E') return std::nullopt;
  text.remove_prefix(1);
  const bool negative = take_minus_sign(text);
  const auto digits = parse_digits(text);
  if (!digits || *digits > 400) return std::nullopt;
  return negative ? -static_cast<int>(*digits) : static_cast<int>(*digits);
}

}  // namespace

std::optional<ScaledNumber> parse_scaled(std::string_view text, int power) {
  constexpr std::size_t longest_number = 400;
  if (text.size() > longest_number) return std::nullopt;
  const bool negative = take_minus_sign(text);
  const std::string_view whole = take_digits(text);
  std::string_view fraction;
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    fraction = take_digits(text);
  }
  const auto exponent = parse_exponent(text);
  if (!exponent || (whole.empty() && fraction.empty())) return std::nullopt;
  power += *exponent;

  const auto digit = [&](int position) {
    const auto i = static_cast<std::size_t>(position);
    if (i < whole.size()) return whole[i] - '0';
    return i - whole.size() < fraction.size() ? fraction[i - whole.size()] - '0' : 0;
  };
  const int kept_digits = static_cast<int>(whole.size()) + power;
  std::int64_t value = 0;
  for (int i = 0; i < kept_digits; ++i) {
    if (value > max_time / 10) return std::nullopt;
    value = value * 10 + digit(i);
  }
  if (kept_digits >= 0 && digit(kept_digits) >= 5) ++value;
  if (value > max_time) return std::nullopt;
  return ScaledNumber{negative ? -value : value, power - static_cast<int>(fraction.size())};
}

}  // namespace ks
