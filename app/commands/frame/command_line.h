// Chooses between the commands and the window, and turns failures into messages and exit statuses.
#pragma once

namespace ks {

int run_command_line(int argc, char** argv);

}  // namespace ks
