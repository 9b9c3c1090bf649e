// The `kernelscope export` command line that writes what the window's export dialog would.
#pragma once

#include <string>

#include "app/window/files/session.h"
#include "widgets/export/export.h"

namespace ks {

struct ChartCommand {
  std::string line;
  /// Where the data is in no file that a command could read, the name under which the user must save it.
  std::string file_to_save;
};

ChartCommand chart_command(const Session& session, const View& view, ExportFormat format,
                           const ExportOptions& options);

}  // namespace ks
