// Keeps a user's text text in a terminal, a spreadsheet, Markdown and HTML.
#pragma once

#include <string>
#include <string_view>

namespace ks {

/// One field. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string escape_csv(std::string_view text);
std::string escape_markdown(std::string_view text);
std::string escape_html(std::string_view text);
/// Replaces control characters, which could drive a terminal or break a row, with spaces.
std::string printable(std::string_view text);

}  // namespace ks
