// Turns text as editors, shells and terminals save it into plain UTF-8.
#pragma once

#include <string>

#include "engine/import/input/byte_source.h"

namespace ks {

/// Drops a byte order mark and terminal colours, converts UTF-16, and ends lines with LF where they end
/// with CR alone. Plain text and binary data pass untouched, and at no cost.
ByteSourcePtr decoded(ByteSourcePtr source);

/// Reads each byte that is not part of valid UTF-8 as Latin-1, which is how Windows saves "µs".
std::string as_utf8(std::string text);

void append_utf8(std::string& text, char32_t code_point);

inline constexpr char32_t replacement_character = 0xFFFD;

constexpr bool is_high_surrogate(char32_t unit) {
  return unit >= 0xD800 && unit < 0xDC00;
}
constexpr bool is_low_surrogate(char32_t unit) {
  return unit >= 0xDC00 && unit < 0xE000;
}
constexpr char32_t join_surrogates(char32_t high, char32_t low) {
  return 0x10000 + ((high - 0xD800) << 10U) + (low - 0xDC00);
}

}  // namespace ks
