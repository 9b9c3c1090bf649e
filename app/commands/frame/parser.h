// Matches the words of a command line to a command's arguments.
#pragma once

#include <string>
#include <vector>

#include "app/commands/frame/command.h"

namespace ks {

enum class Parsed { ready_to_run, help_printed };

/// Hands each value to its argument. Throws Error.
Parsed parse_arguments(const Command& command, const std::vector<std::string>& words);

}  // namespace ks
