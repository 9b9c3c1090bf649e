// Matches the words of a command line to a command's arguments.
#pragma once

#include <string>
#include <vector>

#include "app/commands/frame/command.h"

namespace ks {

/// Hands each value to its argument. Returns false if it printed the help instead. Throws Error.
bool parse_arguments(const Command& command, const std::vector<std::string>& words);

}  // namespace ks
