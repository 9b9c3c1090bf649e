#include "engine/analysis/kernels/signature.h"

#include <algorithm>
#include <cctype>

#include "engine/base/text.h"

namespace ks {
namespace {

bool is_identifier_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

}  // namespace

std::size_t after_group(std::string_view text, std::size_t open) {
  int round = 0;
  int angle = 0;
  for (std::size_t i = open; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '(' || c == '{' || c == '[') ++round;
    if (c == ')' || c == '}' || c == ']') --round;
    // Inside other brackets, and after "operator", these may be comparisons.
    if ((c == '<' || c == '>') && round == 0 && !text.substr(0, i).ends_with("operator")) {
      angle += c == '<' ? 1 : -1;
    }
    if (round <= 0 && angle <= 0) return i + 1;
  }
  return text.size();
}

std::vector<std::string_view> split_outside_brackets(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  for (std::size_t i = 0; i < text.size();) {
    if (text.substr(i).starts_with(separator)) {
      parts.push_back(trim(text.substr(start, i - start)));
      start = i += separator.size();
    } else {
      i = std::string_view("<({[").find(text[i]) == std::string_view::npos ? i + 1 : after_group(text, i);
    }
  }
  parts.push_back(trim(text.substr(start)));
  return parts;
}

NamePart parse_name_part(std::string_view text) {
  const std::size_t open = text.find_first_of("<(");
  if (open == std::string_view::npos || open == 0) return {text, {}, {}};
  if (text[open] == '(') return {text.substr(0, open), {}, text.substr(open)};
  const std::size_t after = after_group(text, open);
  const std::size_t close = text[after - 1] == '>' ? after - 1 : after;
  return {text.substr(0, open), split_outside_brackets(text.substr(open + 1, close - open - 1), ","),
          text.substr(after), close == after};
}

NamePart parse_signature(std::string_view signature) {
  std::string_view function = signature;
  const auto words = split_outside_brackets(signature, " ");
  const auto is_call = [](std::string_view word) {
    const std::size_t open = word.find('(');
    return open != std::string_view::npos &&
           (open > 0 ? is_identifier_character(word.front())
                     : word.ends_with(')') && word.starts_with("(anonymous namespace)::"));
  };
  const auto call = std::find_if(words.rbegin(), words.rend(), is_call);
  if (call != words.rend()) {
    function = *call;
  } else if (words.size() == 2 && words[0] == "void") {
    function = words[1];
  } else if (words.size() > 1) {
    return {signature, {}, {}};
  }
  const NamePart part = parse_name_part(split_outside_brackets(function, "::").back());
  return part.name.empty() ? NamePart{signature, {}, {}} : part;
}

}  // namespace ks
