// Fits users' text, which may be of any length, into sentences and labels.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ks {

/// Cuts UTF-8 text to `max_length` characters, the last of which is then "…".
std::string elide(std::string_view text, std::size_t max_length);
/// The first line that is not blank, trimmed. A compiler's message may run to pages.
std::string first_line_of(std::string_view text);
/// "a", "a and b", "a, b and c", or "a, b and 7 more".
std::string list_in_words(const std::vector<std::string>& items, std::size_t limit = 6);

}  // namespace ks
