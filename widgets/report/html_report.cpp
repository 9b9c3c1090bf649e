// A report as one HTML file that loads nothing and runs nothing.
#include <fmt/format.h>

#include <QByteArray>

#include "engine/base/text.h"
#include "widgets/export/picture.h"
#include "widgets/report/report_content.h"

namespace ks {
namespace {

constexpr std::string_view html_report_style = R"css(
:root { color-scheme: light; }
body { max-width: 1120px; margin: 0 auto; padding: 28px 20px 60px; background: #fff; color: #1c2128;
       font: 15px/1.5 system-ui, "Segoe UI", "DejaVu Sans", sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 26px; line-height: 1.25; }
h2 { margin: 44px 0 10px; padding-bottom: 6px; border-bottom: 1px solid #d5dae0; font-size: 20px; }
header p { margin: 6px 0 18px; color: #57606a; }
nav { padding: 6px 18px; border-radius: 8px; background: #f1f3f5; }
nav p, li { margin: 6px 0; }
a { color: #0b69c7; font-weight: 600; text-decoration: none; }
ul { padding-left: 22px; }
img { display: block; max-width: 100%; height: auto; margin: 18px 0; border: 1px solid #e1e5e9; border-radius: 6px; }
details { margin: 14px 0; }
summary { font-weight: 600; cursor: pointer; }
summary span { color: #57606a; font-weight: 400; }
details div { max-height: 80vh; margin-top: 6px; overflow: auto; }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 9px; text-align: left; vertical-align: top; white-space: nowrap; }
th { position: sticky; top: 0; background: #e9ecef; }
tbody tr:nth-child(even) { background: #f6f8fa; }
.n { text-align: right; }
.long { min-width: 320px; white-space: pre-wrap; }
@media print { details div { max-height: none; overflow: visible; } img { break-inside: avoid; } }
)css";

std::string html_table(const Table& whole) {
  constexpr std::size_t most_rows = 5000;
  constexpr std::size_t most_open_rows = 30;
  constexpr std::size_t longest_unwrapped = 60;
  const Table table = first_rows(whole, most_rows);
  std::string html = fmt::format("<details{}><summary>{} <span>{}</span></summary><div><table>\n<thead><tr>",
                                 table.rows.size() <= most_open_rows ? " open" : "", escape_html(table.title),
                                 count_of(whole.rows.size(), "row"));
  std::vector<std::string_view> classes;
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    classes.emplace_back(table.is_numeric(i) ? R"( class="n")" : "");
    html += fmt::format("<th{}>{}</th>", classes[i], escape_html(table.columns[i].name));
  }
  html += "</tr></thead><tbody>\n";
  for (const auto& row : table.rows) {
    html += "<tr>";
    for (std::size_t i = 0; i < std::min(row.size(), classes.size()); ++i) {
      const std::string& whole_text = row[i].whole_text;
      html += fmt::format(
          "<td{}{}>{}</td>", whole_text.empty() ? "" : " title=\"" + escape_html(whole_text) + '"',
          row[i].text.size() > longest_unwrapped ? R"( class="long")" : classes[i], escape_html(row[i].text));
    }
    html += "</tr>\n";
  }
  return html + "</tbody></table></div></details>\n";
}

std::string html_section(const ReportSection& section) {
  std::string html =
      fmt::format("<section id=\"{}\">\n<h2>{}</h2>\n<ul>\n", section.name, escape_html(section.title));
  for (const std::string& finding : section.findings) html += "<li>" + escape_html(finding) + "</li>\n";
  // As an image, an SVG keeps its styles and ids to itself.
  const QSize size = section.view->natural_chart_size();
  html += fmt::format(
      "</ul>\n<img width=\"{}\" height=\"{}\" alt=\"{} chart\" src=\"data:image/svg+xml;base64,{}\">\n",
      size.width(), size.height(), escape_html(section.title),
      QByteArray::fromStdString(svg_picture(*section.view, size)).toBase64().toStdString());
  for (const Table& table : section.tables) html += html_table(table);
  return html + "</section>\n";
}

}  // namespace

std::string html_report(const ReportContent& report) {
  std::string html = fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<header><h1>{0}</h1><p>{2}</p></header>
)",
                                 escape_html(report.title), html_report_style, escape_html(report.overview));
  if (report.sections.size() > 1) {
    html += "<nav>\n";
    for (const ReportSection& section : report.sections) {
      html +=
          fmt::format("<p><a href=\"#{}\">{}</a> &nbsp;{}</p>\n", section.name, escape_html(section.title),
                      section.findings.empty() ? "" : escape_html(section.findings.front()));
    }
    html += "</nav>\n";
  }
  for (const ReportSection& section : report.sections) html += html_section(section);
  html += fmt::format("<section id=\"about\">\n<h2>{}</h2>\n", report_appendix_title);
  for (const Table& table : report.appendix) html += html_table(table);
  return html + "</section>\n</body>\n</html>\n";
}

}  // namespace ks
