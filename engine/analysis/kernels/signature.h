// Takes a demangled C++ name apart, even one that a tool has cut off. Results refer to the text.
#pragma once

#include <string_view>
#include <vector>

namespace ks {

/// One step of a qualified name: `name<arguments>suffix`.
struct NamePart {
  std::string_view name;
  std::vector<std::string_view> arguments;
  std::string_view suffix;
  bool is_cut_off = false;  ///< The text ends among the arguments.
};

NamePart parse_name_part(std::string_view text);
/// The function's own name and template arguments. Text that is no C++ signature is all name.
NamePart parse_signature(std::string_view signature);

/// The position after the bracket that closes the one at `open`, or the end of a name that was cut off.
std::size_t after_group(std::string_view text, std::size_t open);
/// Splits where the separator stands outside all brackets.
std::vector<std::string_view> split_outside_brackets(std::string_view text, std::string_view separator);

}  // namespace ks
