// Guesses at what a mistyped command or option meant.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace ks {

/// The candidate that `word` begins, or is a slip of the fingers away from.
std::optional<std::string> closest_word(const std::string& word, const std::vector<std::string>& candidates);

}  // namespace ks
