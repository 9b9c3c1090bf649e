// Escapes users' text for a terminal, a spreadsheet, Markdown, HTML and JSON.
#pragma once

#include <string>
#include <string_view>

namespace ks {

/// Control characters, which could drive a terminal or break a row, become spaces. Characters that reorder
/// the text around them, those that XML forbids, and bytes that are not UTF-8 become U+FFFD.
std::string printable(std::string_view text);
/// The same, but line feeds and tabs stay.
std::string printable_lines(std::string_view text);

/// One field. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string escape_csv(std::string_view text);
/// One line. It also makes no link, and on GitHub no mention and no reference to an issue.
std::string escape_markdown(std::string_view text);
std::string escape_html(std::string_view text);
/// Takes JSON, and spells what printable() would replace as \u escapes. The value stays the same.
std::string printable_json(std::string_view json);

}  // namespace ks
