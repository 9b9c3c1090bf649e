// The options of `export` and `report` for the size, scale and theme of a chart.
#pragma once

#include "app/commands/frame/command.h"
#include "widgets/export/export.h"

namespace ks {

/// `options` must live as long as the command.
void add_picture_options(Command& command, ExportOptions& options);

}  // namespace ks
