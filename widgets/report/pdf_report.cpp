// A report as a PDF of vectors and real text, on landscape pages, since charts and tables are wide.
#include <fmt/format.h>
#include <qcustomplot.h>

#include <QBuffer>
#include <QPdfWriter>

#include "engine/base/error.h"
#include "widgets/core/qt_text.h"
#include "widgets/report/page_flow.h"
#include "widgets/report/report_content.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

/// A table may land pages away from its chart, so its title names the view.
Table table_for_pages(const Table& table, std::string_view view_title) {
  // Part of a table is worth a few pages, but not a dozen.
  constexpr std::size_t most_rows_whole = 500;
  constexpr std::size_t rows_of_a_part = 100;
  Table shown = first_rows(table, table.rows.size() <= most_rows_whole ? most_rows_whole : rows_of_a_part);
  if (!view_title.empty()) shown.title = fmt::format("{}: {}", view_title, shown.title);
  return shown;
}

void flow_report(PageFlow& flow, const ReportContent& report) {
  constexpr int section_size = 17;
  constexpr std::size_t most_short_rows = 40;
  flow.add_heading(report.title, 22);
  flow.add_paragraph(report.overview, theme().muted_text);
  // A chart takes most of a page, so all the findings come first, where they share one.
  for (const ReportSection& section : report.sections) {
    flow.skip(10);
    flow.add_heading(section.title, section_size);
    for (const std::string& finding : section.findings) flow.add_paragraph(finding, theme().text, true);
  }

  // Long tables go last, so that they do not come between the charts.
  std::vector<Table> long_tables;
  for (const ReportSection& section : report.sections) {
    flow.skip(10);
    flow.add_chart(*section.view);
    for (const Table& table : section.tables) {
      if (table.rows.size() <= most_short_rows) {
        flow.add_table(table_for_pages(table, section.title));
      } else {
        long_tables.push_back(table_for_pages(table, section.title));
      }
    }
  }
  flow.require(320);
  flow.add_heading(report_appendix_title, section_size);
  for (const Table& table : report.appendix) flow.add_table(table_for_pages(table, {}));
  if (long_tables.empty()) return;
  flow.require(320);
  flow.add_heading("Long tables", section_size);
  for (const Table& table : long_tables) flow.add_table(table);
}

}  // namespace

std::string pdf_report(const ReportContent& report) {
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  QPdfWriter writer(&buffer);
  writer.setTitle(to_qt(report.title));
  writer.setCreator("KernelScope");
  // The charts' logical pixels.
  writer.setResolution(96);
  writer.setPageLayout(QPageLayout(QPageSize(QPageSize::A4), QPageLayout::Landscape, {}));
  QCPPainter painter;
  if (!painter.begin(&writer)) throw Error(ErrorKind::failed, "the PDF could not be started");
  PageFlow flow(writer, painter, report.title);
  flow_report(flow, report);
  if (!painter.end()) throw Error(ErrorKind::failed, "the PDF could not be finished");
  return buffer.data().toStdString();
}

}  // namespace ks
