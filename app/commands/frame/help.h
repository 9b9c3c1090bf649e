// The text of --help, and guesses at what a mistyped word meant.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/commands/frame/command.h"

namespace ks {

/// The command without a name is the window, and its help also lists the others.
std::string command_help(const Command& command);

/// The candidate that `word` begins, or is a slip of the fingers away from.
std::optional<std::string> closest_word(const std::string& word, const std::vector<std::string>& candidates);

}  // namespace ks
