#include "widgets/report/report.h"

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "widgets/report/report_content.h"
#include "widgets/theme/theme.h"

namespace ks {
ReportFormat report_format_of(const std::filesystem::path& path) {
  const std::string extension = to_lower(path.extension().string());
  if (extension == ".html" || extension == ".htm") return ReportFormat::html;
  if (extension == ".pdf") return ReportFormat::pdf;
  if (extension == ".md" || extension == ".markdown") return ReportFormat::markdown;
  throw Error(ErrorKind::bad_input, path.string() + ": a report's name must end in .html, .pdf or .md");
}

void write_report(const Dataset& data, const std::filesystem::path& path, const ReportOptions& options) {
  const ReportFormat format = report_format_of(path);
  const ScopedTheme scoped(options.picture.theme.value_or(ThemeKind::light));
  Document document;
  document.reset(data);
  const ReportContent report = gather_report(document, options);
  switch (format) {
    case ReportFormat::html: write_file(path, html_report(report)); break;
    case ReportFormat::pdf: write_file(path, pdf_report(report)); break;
    case ReportFormat::markdown: write_markdown_report(report, path); break;
  }
}

}  // namespace ks
