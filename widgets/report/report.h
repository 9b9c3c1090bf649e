// One document with the findings, chart and tables of every view that the data supports.
#pragma once

#include <filesystem>
#include <string>

#include "engine/model/dataset.h"
#include "engine/model/filter.h"
#include "widgets/core/view.h"

namespace ks {

struct ReportOptions {
  /// The heading, such as the name of the file.
  std::string title;
  Filter filter;
  /// A view that does not offer one of these keeps its default.
  ViewOptions view;
};

/// The extension picks the format: .html (self-contained), .pdf, or .md with its images in the folder
/// NAME-images beside it. Draws in the light theme, on the GUI thread. Throws Error, and then leaves any
/// earlier report whole.
void write_report(const Dataset& data, const std::filesystem::path& path, const ReportOptions& options = {});

}  // namespace ks
