// What a report says, whatever its format, and the writer of each format.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/table.h"
#include "widgets/report/report.h"
#include "widgets/report/report_sections.h"
#include "widgets/report/report_tables.h"
#include "widgets/view/view.h"

namespace ks {

struct ReportSection {
  std::string name;  ///< The view's name, which is safe in a file name or a link.
  std::string title;
  std::vector<std::string> findings;
  std::vector<Table> tables;
  std::unique_ptr<View> view;  ///< Settled.
};

struct ReportContent {
  std::string title;
  /// What the data holds, in one line.
  std::string overview;
  /// Those of the document, and the warnings of every view.
  std::vector<ViewNotice> notices;
  /// The user's own words, in lines.
  std::string notes;
  /// In the order that was asked for, or else the view that the file would open on first.
  std::vector<ReportSection> sections;
  /// The provenance, and the builds and the warnings if there are any. Empty if it is not wanted.
  std::vector<Table> appendix;
  bool has_charts = true;
  ExportOptions picture;
};

/// The document must outlive the result. Throws Error if no view has anything to show.
ReportContent gather_report(Document& document, const ReportOptions& options);

std::string html_report(const ReportContent& report);
std::string pdf_report(const ReportContent& report);
/// Also writes the images, in a folder beside `path`.
void write_markdown_report(const ReportContent& report, const std::filesystem::path& path);

}  // namespace ks
