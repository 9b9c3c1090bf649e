// The desktop program's entry point.
#pragma once

#include <filesystem>
#include <vector>

#include "engine/import/load.h"

namespace ks {

/// Opens the window on `files`, if any, and returns once it is closed.
int run_window(int argc, char** argv, std::vector<std::filesystem::path> files, LoadOptions options);

/// Names the application for its settings, and applies the saved theme. A MainWindow needs this first.
void prepare_application();

}  // namespace ks
