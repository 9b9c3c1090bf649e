// Decimal text to integers with no double in between, as epoch nanoseconds do not fit one.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>
#include "engine/import/text/characters.h"

namespace ks {

/// One to 19 digits and nothing else.
[[gnu::always_inline]] inline std::optional<std::uint64_t> parse_digits(std::string_view text) {
  static_assert(std::endian::native == std::endian::little);
  if (text.empty() || text.size() > 19) return std::nullopt;
  std::uint64_t value = 0;
  for (; text.size() >= 8; text.remove_prefix(8)) {
    constexpr std::uint64_t ones = 0x0101010101010101;
    std::uint64_t word = 0;
    std::memcpy(&word, text.data(), sizeof word);
    word ^= '0' * ones;
    if (((word | (word + 6 * ones)) & 0xF0 * ones) != 0) return std::nullopt;
    // Joins neighbours: digits to pairs, pairs to fours, fours to eight.
    word = (word * 10 + (word >> 8U)) & 0x00FF00FF00FF00FF;
    word = (word * 100 + (word >> 16U)) & 0x0000FFFF0000FFFF;
    value = value * 100'000'000 + ((word * 10'000 + (word >> 32U)) & 0xFFFFFFFF);
  }
  for (const char c : text) {
    if (!is_digit(c)) return std::nullopt;
    value = value * 10 + static_cast<std::uint64_t>(c - '0');
  }
  return value;
}

struct ScaledNumber {
  std::int64_t value = 0;
  /// The last printed digit stands for 10 to this power: 10 for "8.1097E+14", and 0 for "17".
  int last_digit_power = 0;
};

/// A decimal number, with optional sign, fraction and exponent, times 10 to the `power`, rounded to the
/// nearest integer. Nothing if it is no number, or beyond ± max_time.
std::optional<ScaledNumber> parse_scaled(std::string_view text, int power);

}  // namespace ks
