// A report as one HTML file that loads nothing and runs nothing.
#include <fmt/format.h>

#include <QByteArray>
#include <algorithm>

#include "engine/base/escape.h"
#include "engine/base/text.h"
#include "widgets/export/picture.h"
#include "widgets/report/report_content.h"

namespace ks {
namespace {

/// As in the style sheet, so that the type of a narrow chart is not enlarged.
constexpr int html_report_width = 1120;

constexpr std::string_view html_report_style = R"css(
:root { color-scheme: light dark; --page: #fff; --text: #1c2128; --muted: #57606a; --rule: #d5dae0;
        --head: #e9ecef; --band: #f6f8fa; --link: #0b69c7; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #16191d; --text: #e4e8ec; --muted: #9aa4af; --rule: #39414a;
          --head: #2b3138; --band: #1e2227; --link: #6cb6ff; }
}
body { max-width: 1120px; margin: 0 auto; padding: 28px 20px 60px; background: var(--page); color: var(--text);
       font: 15px/1.5 system-ui, "Segoe UI", "DejaVu Sans", sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 26px; line-height: 1.25; }
h2 { margin: 32px 0 10px; padding-bottom: 6px; border-bottom: 1px solid var(--rule); font-size: 20px; }
header p { margin: 6px 0; color: var(--muted); }
.notice { margin: 8px 0; padding: 6px 12px; border-left: 4px solid var(--link); background: var(--band); }
.notice.warning { border-color: #c77700; background: rgb(199 119 0 / 16%); font-weight: 600; }
nav { display: flex; flex-wrap: wrap; gap: 0 20px; }
a { color: var(--link); font-weight: 600; text-decoration: none; }
ul { padding-left: 22px; }
li { margin: 4px 0; }
figure { margin: 18px 0; overflow-x: auto; border: 1px solid var(--rule); border-radius: 6px; background: #fff; }
img { display: block; width: 100%; height: auto; }
details { margin: 14px 0; }
summary { font-weight: 600; cursor: pointer; }
summary span { color: var(--muted); font-weight: 400; white-space: nowrap; }
details div { margin-top: 6px; overflow: auto; }
.folded div { max-height: 80vh; }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
th, td { padding: 3px 7px; text-align: left; vertical-align: top; }
td { white-space: nowrap; }
th { position: sticky; top: 0; background: var(--head); }
tbody tr:nth-child(even) { background: var(--band); }
.n { text-align: right; }
.long { min-width: 160px; white-space: pre-wrap; overflow-wrap: anywhere; }
.long:nth-child(n + 12) { min-width: 320px; }
@media screen and (max-width: 900px) {
  figure { cursor: zoom-in; }
  figure:focus { cursor: auto; }
  figure:focus img { min-width: 1120px; }
  .long:nth-child(n + 3), .long:not(:nth-last-child(-n + 2)) { min-width: 480px; }
  ::-webkit-scrollbar { width: 6px; height: 6px; }
  ::-webkit-scrollbar-thumb { border-radius: 3px; background: var(--muted); }
}
@media print { details div, .folded div { max-height: none; overflow: visible; } figure { break-inside: avoid; } }
)css";

/// Only columns of prose or of very long names wrap.
std::string_view html_column_class(const Table& table, std::size_t column) {
  constexpr std::size_t longest_unwrapped = 32;
  if (table.is_numeric(column)) return R"( class="n")";
  const auto is_long = [&](const auto& row) {
    const std::string& text = row[column].text;
    return text.size() > (text.find(' ') == std::string::npos ? 2 : 1) * longest_unwrapped;
  };
  return std::ranges::any_of(table.rows, is_long) ? R"( class="long")" : "";
}

std::string html_table(const Table& whole) {
  constexpr std::size_t most_rows = 5000;
  const Table table = first_rows(whole, most_rows);
  std::string html =
      fmt::format("<details{}><summary>{} <span>· {}</span></summary><div><table>\n<thead><tr>",
                  is_long_table(table) ? R"( class="folded")" : " open", escape_html(table.title),
                  count_of(table.rows.size(), "row"));
  std::vector<std::string_view> classes;
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    classes.push_back(html_column_class(table, i));
    html += fmt::format("<th{}>{}</th>", classes[i], escape_html(table.columns[i].name));
  }
  html += "</tr></thead><tbody>\n";
  for (const auto& row : table.rows) {
    html += "<tr>";
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string& whole_text = row[i].whole_text;
      html += fmt::format("<td{}{}>{}</td>",
                          whole_text.empty() ? "" : " title=\"" + escape_html(whole_text) + '"', classes[i],
                          escape_html(row[i].text));
    }
    html += "</tr>\n";
  }
  return html + "</tbody></table></div></details>\n";
}

std::string html_section(const ReportSection& section) {
  std::string html =
      fmt::format("<section id=\"{}\">\n<h2>{}</h2>\n<ul>\n", section.name, escape_html(section.title));
  for (const std::string& finding : section.findings) html += "<li>" + escape_html(finding) + "</li>\n";
  // As an image, an SVG keeps its styles and ids to itself. On a narrow screen, a tap enlarges it.
  const QSize size = section.view->picture_size().expandedTo({html_report_width, 0});
  html += fmt::format(
      "</ul>\n<figure tabindex=\"0\"><img width=\"{}\" height=\"{}\" alt=\"{} chart\" "
      "src=\"data:image/svg+xml;base64,{}\"></figure>\n",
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
  for (const auto& [text, is_warning] : report.notices)
    html += fmt::format("<p class=\"notice{}\">{}</p>\n", is_warning ? " warning" : "", escape_html(text));
  html += "<nav>\n";
  for (const ReportSection& section : report.sections) {
    html += fmt::format("<a href=\"#{}\">{}</a>\n", section.name, escape_html(section.title));
  }
  html += fmt::format("<a href=\"#about\">{}</a>\n</nav>\n", report_appendix_title);
  for (const ReportSection& section : report.sections) html += html_section(section);
  html += fmt::format("<section id=\"about\">\n<h2>{}</h2>\n", report_appendix_title);
  for (const Table& table : report.appendix) html += html_table(table);
  return html + "</section>\n</body>\n</html>\n";
}

}  // namespace ks
