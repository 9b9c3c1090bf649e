// Classes of ASCII characters, which unlike <cctype>'s never depend on the locale.
#pragma once

namespace ks {

constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

constexpr bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

}  // namespace ks
