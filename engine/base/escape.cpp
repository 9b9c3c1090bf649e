#include "engine/base/escape.h"

#include <algorithm>
#include <cctype>

#include "engine/base/text.h"

namespace ks {

std::string escape_csv(std::string_view text) {
  std::string field;
  const auto start = trim(text);
  if (start.find_first_of("=+-@") == 0 && !parse_real(start)) field = "'";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field.find_first_of(",;\t\"\r\n") == std::string::npos ? field : '"' + field + '"';
}

std::string escape_markdown(std::string_view text) {
  const auto is_alphanumeric = [&](std::size_t i) {
    return i < text.size() && std::isalnum(static_cast<unsigned char>(text[i])) != 0;
  };
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    // An underscore inside a word starts no emphasis, and names are full of them.
    const bool is_inner_underscore = text[i] == '_' && is_alphanumeric(i - 1) && is_alphanumeric(i + 1);
    const bool is_special = std::string_view("\\`*_[]<>|~&$#").find(text[i]) != std::string_view::npos;
    if (is_special && !is_inner_underscore) result += '\\';
    result += text[i];
  }
  return printable(result);
}

std::string escape_html(std::string_view text) {
  std::string result;
  for (const char c : text) {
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

std::string printable(std::string_view text) {
  std::string result(text);
  std::replace_if(
      result.begin(), result.end(), [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return result;
}

}  // namespace ks
