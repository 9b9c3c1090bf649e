// A report as a PDF of vectors and real text: all the findings, then the charts, then the tables.
#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/base/units.h"
#include "widgets/controls/qt_text.h"
#include "widgets/export/pdf.h"
#include "widgets/report/page_flow.h"
#include "widgets/report/report_content.h"

namespace ks {
namespace {

constexpr std::size_t most_rows_in_a_pdf = 60;

/// Nobody reads pages of rows, so of the long tables only the leading view's get their start printed.
void flow_tables(PageFlow& flow, const std::vector<ReportSection>& sections) {
  std::vector<std::string> left_out;
  std::vector<Table> tables;
  for (const ReportSection& section : sections) {
    for (const Table& whole : section.tables) {
      if (is_long_table(whole) && &section != &sections.front()) {
        left_out.push_back(fmt::format("“{}: {}” has {} rows.", section.title, whole.title,
                                       format_count(whole.rows.size())));
        continue;
      }
      Table table = first_rows(whole, most_rows_in_a_pdf);
      // A table lands pages away from its chart.
      table.title = fmt::format("{}: {}", section.title, table.title);
      tables.push_back(std::move(table));
    }
  }
  flow.add_tables("Tables", tables);
  if (left_out.empty()) return;
  flow.add_text("Long tables are left to the HTML report and the CSV export. " + join(left_out, " "),
                TextStyle::note);
}

void flow_report(PageFlow& flow, const ReportContent& report) {
  flow.add_text(report.title, TextStyle::title);
  flow.add_text(report.overview, TextStyle::note);
  for (const auto& [text, is_warning] : report.notices)
    flow.add_text(text, is_warning ? TextStyle::warning : TextStyle::note);
  std::vector<View*> views;
  for (const ReportSection& section : report.sections) {
    flow.add_text(section.title, TextStyle::heading);
    for (const std::string& finding : section.findings) flow.add_text(finding, TextStyle::bullet);
    views.push_back(section.view.get());
  }

  std::vector<Table> appendix;
  appendix.reserve(report.appendix.size());
  for (const Table& table : report.appendix) appendix.push_back(first_rows(table, most_rows_in_a_pdf));
  // A chart rarely fits below the findings, and the warnings are best read beside them.
  const bool is_appendix_first = flow.has_room_for(appendix);
  if (is_appendix_first) flow.add_tables(report_appendix_title, appendix);
  flow.add_charts(views);
  flow_tables(flow, report.sections);
  if (!is_appendix_first) flow.add_tables(report_appendix_title, appendix);
}

}  // namespace

std::string pdf_report(const ReportContent& report) {
  return draw_pdf(to_qt(report.title), report_page_size, [&](QPdfWriter& writer, QCPPainter& painter) {
    PageFlow flow(writer, painter, report.title);
    flow_report(flow, report);
  });
}

}  // namespace ks
