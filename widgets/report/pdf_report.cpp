// A report as a PDF of vectors and real text, on landscape pages, since charts and tables are wide.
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

void flow_report(PageFlow& flow, const ReportContent& report) {
  constexpr int section_size = 17;
  constexpr std::size_t most_short_rows = 40;
  constexpr std::size_t most_rows = 500;
  const auto is_short = [](const Table& table) { return table.rows.size() <= most_short_rows; };

  flow.add_heading(report.title, 22);
  flow.add_paragraph(report.overview, theme().muted_text);
  // A chart takes most of a page, so all the findings come first, where they share one.
  for (const ReportSection& section : report.sections) {
    flow.skip(10);
    flow.add_heading(section.title, section_size);
    for (const std::string& finding : section.findings) flow.add_paragraph(finding, theme().text, true);
  }
  for (const ReportSection& section : report.sections) {
    flow.skip(10);
    flow.add_chart(*section.view);
    for (const Table& table : section.tables) {
      if (is_short(table)) flow.add_table(table);
    }
  }
  flow.require(200);
  flow.add_heading(report_appendix_title, section_size);
  for (const Table& table : report.appendix) flow.add_table(first_rows(table, most_rows));

  // Long tables go last, so that they do not come between the charts.
  for (const ReportSection& section : report.sections) {
    if (std::ranges::all_of(section.tables, is_short)) continue;
    flow.require(320);
    flow.add_heading(section.title + " in full", section_size);
    for (const Table& table : section.tables) {
      if (!is_short(table)) flow.add_table(first_rows(table, most_rows));
    }
  }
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
