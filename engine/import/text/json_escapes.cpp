#include "engine/import/text/json_escapes.h"

#include <charconv>
#include <optional>

#include "engine/import/input/encoding.h"

namespace ks {
namespace {

/// The value of a \uXXXX at the start of `text`.
std::optional<char32_t> json_code_unit(std::string_view text) {
  if (text.size() < 6 || !text.starts_with("\\u")) return std::nullopt;
  unsigned unit = 0;
  if (std::from_chars(text.data() + 2, text.data() + 6, unit, 16).ptr != text.data() + 6) return std::nullopt;
  return unit;
}

}  // namespace

std::string unescape_json(std::string_view raw) {
  constexpr std::string_view letters = "\"\\/bfnrt";
  constexpr std::string_view meanings = "\"\\/\b\f\n\r\t";
  std::string text;
  while (!raw.empty()) {
    const std::size_t letter =
        raw.size() > 1 && raw[0] == '\\' ? letters.find(raw[1]) : std::string_view::npos;
    if (const auto unit = json_code_unit(raw)) {
      const auto low = json_code_unit(raw.substr(6));
      const bool pair = is_high_surrogate(*unit) && low && is_low_surrogate(*low);
      append_utf8(text, pair ? join_surrogates(*unit, *low) : *unit);
      raw.remove_prefix(pair ? 12 : 6);
    } else if (letter != std::string_view::npos) {
      text += meanings[letter];
      raw.remove_prefix(2);
    } else {
      text += raw.front();
      raw.remove_prefix(1);
    }
  }
  return text;
}

}  // namespace ks
