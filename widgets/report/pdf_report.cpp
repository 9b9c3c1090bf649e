// A report as a PDF of vectors and real text: the leading chart, all the findings, the other charts, the
// tables.
#include <fmt/format.h>

#include "engine/base/escape.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "widgets/controls/qt_text.h"
#include "widgets/export/pdf.h"
#include "widgets/report/page_flow.h"
#include "widgets/report/report_content.h"

#include <algorithm>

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

void flow_notes(PageFlow& flow, std::string_view notes) {
  for (const std::string_view line : split(notes, '\n')) flow.add_text(line, TextStyle::body);
}

std::vector<PageChart> charts_of(const ReportContent& report) {
  std::vector<PageChart> charts;
  for (const ReportSection& section : report.sections) {
    if (report.has_charts)
      charts.push_back({section.view.get(), exported_size(*section.view, report.picture)});
  }
  return charts;
}

/// Everything down to the leading chart, which is on the first page.
void flow_opening(PageFlow& flow, const ReportContent& report, std::span<const PageChart> charts) {
  flow.add_text(report.title, TextStyle::title);
  flow.add_text(report.overview, TextStyle::note);
  for (const auto& [text, is_warning] : report.notices)
    flow.add_text(text, is_warning ? TextStyle::warning : TextStyle::note);
  const bool are_notes_short = report.notes.size() <= 400 && std::ranges::count(report.notes, '\n') < 4;
  if (are_notes_short && !report.notes.empty()) flow_notes(flow, report.notes);
  if (!charts.empty()) flow.add_chart_here(charts.front());
  if (!are_notes_short) flow_notes(flow, report.notes);
}

void flow_report(PageFlow& flow, const ReportContent& report, std::span<const PageChart> charts) {
  flow_opening(flow, report, charts);
  for (const ReportSection& section : report.sections) {
    flow.add_text(section.title, TextStyle::heading);
    for (const std::string& finding : section.findings) flow.add_text(finding, TextStyle::bullet);
  }

  std::vector<Table> appendix;
  appendix.reserve(report.appendix.size());
  for (const Table& table : report.appendix) appendix.push_back(first_rows(table, most_rows_in_a_pdf));
  // A chart rarely fits below the findings, and the warnings are best read beside them.
  const bool is_appendix_first = flow.has_room_for(appendix);
  if (is_appendix_first) flow.add_tables(report_appendix_title, appendix);
  if (!charts.empty()) flow.add_charts(charts.subspan(1));
  flow_tables(flow, report.sections);
  if (!is_appendix_first) flow.add_tables(report_appendix_title, appendix);
}

}  // namespace

std::string pdf_report(const ReportContent& report) {
  const std::vector<PageChart> charts = charts_of(report);
  constexpr double opening_height = 100;
  const QSizeF first_page = charts.empty() ? report_page_size : page_size_for(charts.front(), opening_height);
  return draw_pdf(to_qt(printable(report.title)), first_page, [&](QPdfWriter& writer, QCPPainter& painter) {
    PageFlow flow(writer, painter, report.title, first_page);
    flow_report(flow, report, charts);
  });
}

}  // namespace ks
