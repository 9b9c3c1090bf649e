// Which parts a report has, and the words that `--sections` and a saved file name them by.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ks {

inline constexpr std::string_view report_appendix_title = "About the data";

/// The notices and each view's findings are always there.
struct ReportSections {
  /// Names from view_list(). Empty for every view.
  std::vector<std::string_view> views;
  /// The provenance, the builds and the warnings.
  bool has_about = true;
  bool has_charts = true;
  bool has_tables = true;

  bool operator==(const ReportSections&) const = default;
};

/// Reads "diff,impact,about,no-tables". Naming any view leaves out the others, and `about` unless it is named
/// too. Throws an Error that lists the words.
ReportSections parse_sections(std::string_view text);
/// The same for a saved file, in which a later release may have named a view that this one lacks.
ReportSections saved_sections(std::string_view text);
/// Empty for a whole report.
std::string to_string(const ReportSections& sections);

}  // namespace ks
