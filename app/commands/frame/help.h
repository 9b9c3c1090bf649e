// The text of --help.
#pragma once

#include <string>

#include "app/commands/frame/command.h"

namespace ks {

/// The command without a name is the window, and its help also lists the others.
std::string command_help(const Command& command);

}  // namespace ks
