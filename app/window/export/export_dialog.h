// Asks how a view is to look and be exported, beside a preview, and sends it to a file or the clipboard.
#pragma once

#include <functional>

#include "widgets/export/export.h"

namespace ks {

using ExportChosen = std::function<void(ExportFormat, const ExportOptions&)>;

struct ExportTargets {
  ExportChosen to_file;
  ExportChosen to_clipboard;
  ExportChosen to_command;
};

/// The view must be settled. Its settings change as the user types, and only Cancel puts them back.
void choose_export(View& view, const ExportTargets& targets);

}  // namespace ks
