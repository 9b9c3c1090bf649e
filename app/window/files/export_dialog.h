// Asks how a view is to be exported: format, size, scale and theme, to a file or the clipboard.
#pragma once

#include <functional>

#include "widgets/export/export.h"

namespace ks {

using ExportChosen = std::function<void(ExportFormat, const ExportOptions&)>;

/// The view must be settled.
void choose_export(View& view, const ExportChosen& to_file, const ExportChosen& to_clipboard);

}  // namespace ks
