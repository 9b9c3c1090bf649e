// Between a list of words and the way one types them. Only quoting is understood: nothing is expanded.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ks {

/// Splits at spaces outside quotes. Throws an Error if a quote is left open.
std::vector<std::string> split_shell_words(std::string_view line);
/// Whether a shell would take the word literally without quotes.
bool is_plain_shell_word(std::string_view word);
/// A line from which a POSIX shell gets exactly these words.
std::string join_shell_words(const std::vector<std::string>& words);

}  // namespace ks
