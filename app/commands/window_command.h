// `kernelscope [FILE...]`: the command without a name, which opens the window.
#pragma once

#include "app/commands/frame/command.h"

namespace ks {

/// Qt needs the program's own arguments.
Command window_command(int argc, char** argv);

}  // namespace ks
