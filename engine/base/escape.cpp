#include "engine/base/escape.h"

#include <fmt/format.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cctype>
#include <cstdint>

#include "engine/base/text.h"

namespace ks {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

struct Character {
  char32_t code;
  std::size_t bytes;
  bool is_valid = true;
};

Character first_character(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const int size = static_cast<int>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
  int length = 0;
  UChar32 code = 0;
  U8_NEXT(bytes, length, size, code);
  return code < 0 ? Character{replacement_character, 1, false}
                  : Character{static_cast<char32_t>(code), static_cast<std::size_t>(length)};
}

bool is_control_character(char32_t code) {
  return code < ' ' || (code >= 0x7F && code <= 0x9F) || code == 0x2028 || code == 0x2029;
}

bool is_printable_character(char32_t code) {
  const bool sets_direction = code == 0x061C || code == 0x200E || code == 0x200F ||
                              (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return !is_control_character(code) && !sets_direction && code != 0xFFFE && code != 0xFFFF;
}

template <class Replace>
std::string replace_unprintable(std::string_view text, Replace replace) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const auto [code, bytes, is_valid] = first_character(text);
    if (is_valid && is_printable_character(code)) {
      result += text.substr(0, bytes);
    } else {
      result += replace(code);
    }
    text.remove_prefix(bytes);
  }
  return result;
}

std::string_view stand_in_for(char32_t code) {
  return is_control_character(code) ? " " : "\uFFFD";
}

/// GitHub finds these in the rendered text, so a backslash does not stop them.
bool starts_github_reference(std::string_view before, std::string_view after) {
  if (after.empty() || after.front() == ' ') return false;
  if (before.ends_with('@')) return true;
  const bool is_issue = before.ends_with('#') ||
                        (before.size() >= 3 && equals_ignoring_case(before.substr(before.size() - 3), "gh-"));
  return is_issue && std::isdigit(static_cast<unsigned char>(after.front())) != 0;
}

bool starts_bare_link(std::string_view before, std::string_view rest) {
  return rest.starts_with("://") || (rest.starts_with('.') && before.size() >= 3 &&
                                     equals_ignoring_case(before.substr(before.size() - 3), "www"));
}

}  // namespace

std::string printable(std::string_view text) {
  return replace_unprintable(text, stand_in_for);
}

std::string printable_lines(std::string_view text) {
  return replace_unprintable(
      text, [](char32_t code) { return code == '\n' ? "\n" : (code == '\t' ? "\t" : stand_in_for(code)); });
}

std::string printable_json(std::string_view json) {
  // JSON has characters below the space only between its values.
  return replace_unprintable(json, [](char32_t code) {
    return code < ' ' ? std::string(1, static_cast<char>(code))
                      : fmt::format("\\u{:04x}", static_cast<std::uint32_t>(code));
  });
}

std::string escape_csv(std::string_view text) {
  const std::string clean = printable_lines(text);
  std::string field;
  const auto start = trim(clean);
  if (start.find_first_of("=+-@") == 0 && !parse_real(start)) field = "'";
  for (const char c : clean) field.append(c == '"' ? 2 : 1, c);
  return field.find_first_of(",;\t\"\n") == std::string::npos ? field : '"' + field + '"';
}

std::string escape_markdown(std::string_view text) {
  constexpr std::string_view zero_width_space = "&#8203;";
  const std::string clean = printable(text);
  text = clean;
  const auto is_alphanumeric = [&](std::size_t i) {
    return i < text.size() && std::isalnum(static_cast<unsigned char>(text[i])) != 0;
  };
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view before = text.substr(0, i);
    const std::string_view rest = text.substr(i);
    if (starts_github_reference(before, rest) || starts_bare_link(before, rest)) result += zero_width_space;
    // An underscore inside a word starts no emphasis, and names are full of them.
    const bool is_inner_underscore = text[i] == '_' && is_alphanumeric(i - 1) && is_alphanumeric(i + 1);
    const bool is_special = std::string_view("\\`*_[]<>|~&$#").find(text[i]) != std::string_view::npos;
    if (is_special && !is_inner_underscore) result += '\\';
    result += text[i];
  }
  return result;
}

std::string escape_html(std::string_view text) {
  std::string result;
  for (const char c : printable_lines(text)) {
    switch (c) {
      case '&': result += "&amp;"; break;
      case '<': result += "&lt;"; break;
      case '>': result += "&gt;"; break;
      case '"': result += "&quot;"; break;
      case '\'': result += "&#39;"; break;
      default: result += c;
    }
  }
  return result;
}

}  // namespace ks
