// One document with the findings, chart and tables of every view that the data supports.
#pragma once

#include <cstdint>
#include <filesystem>
#include <stop_token>
#include <string>

#include "engine/model/dataset.h"
#include "widgets/export/export.h"

namespace ks {

enum class ReportFormat : std::uint8_t { html, pdf, markdown };

/// By extension, in any case. Throws Error.
ReportFormat report_format_of(const std::filesystem::path& path);

struct ReportOptions {
  /// The heading unless the data's settings give one, such as the name of the file.
  std::string title;
  /// Each overrides the saved one in every view that offers it. One that no view offers is an Error.
  ViewSettings settings;
  /// The size, scale and theme of the charts. The theme is light unless it is set.
  ExportOptions picture;
  /// Whether a view that the sections name is an Error, and not left out, if it has nothing to show.
  bool requires_sections = false;
  std::stop_token stop;
};

/// The filter, the title, the notes, the sections and the view settings are the data's own.
/// The extension picks the format: .html (self-contained), .pdf, or .md with its images in the folder
/// NAME-images beside it. Draws on the GUI thread. Throws Error, and then leaves any
/// earlier report whole.
void write_report(const Dataset& data, const std::filesystem::path& path, const ReportOptions& options = {});

}  // namespace ks
