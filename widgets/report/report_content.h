// What a report says, whatever its format, and the writer of each format.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/table.h"
#include "widgets/report/report.h"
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
  /// The view that the file would open on comes first.
  std::vector<ReportSection> sections;
  /// The provenance, and the builds and the warnings if there are any.
  std::vector<Table> appendix;
};

inline constexpr std::string_view report_appendix_title = "About the data";

/// The document must outlive the result. Throws Error if no view has anything to show.
ReportContent gather_report(Document& document, const ReportOptions& options);

/// Whether a table would get in the way of what follows, and so is folded or left out.
inline bool is_long_table(const Table& table) {
  return table.rows.size() > 40;
}

/// The first rows of a table, without the columns that they leave empty. If it has more, the title says so.
Table first_rows(const Table& table, std::size_t most_rows);

std::string html_report(const ReportContent& report);
std::string pdf_report(const ReportContent& report);
/// Also writes the images, in a folder beside `path`.
void write_markdown_report(const ReportContent& report, const std::filesystem::path& path);

}  // namespace ks
