// A report as one HTML file that loads nothing. Its style and its script are in the files beside this one.
#include <fmt/format.h>

#include <QByteArray>
#include <QCryptographicHash>
#include <QFile>
#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/escape.h"
#include "engine/base/text.h"
#include "widgets/export/picture.h"
#include "widgets/export/tooltip_map.h"
#include "widgets/report/report_content.h"

namespace ks {
namespace {

/// As in the style sheet, so that the type of a narrow chart is not enlarged.
constexpr int html_report_width = 1120;

QByteArray html_asset(const QString& name) {
  QFile file(":/report/" + name);
  if (!file.open(QIODevice::ReadOnly)) throw Error(ErrorKind::failed, "this build lacks the report's assets");
  return file.readAll();
}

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

std::string html_cell(const Cell& cell, std::string_view column_class) {
  std::string html = "<td";
  if (!cell.whole_text.empty()) html += " title=\"" + escape_html(cell.whole_text) + '"';
  // For sorting and filtering, where the text is rounded or has a unit.
  if (cell.number && parse_real(cell.text) != cell.number)
    html += fmt::format(" data-v=\"{:.12g}\"", *cell.number);
  return html.append(column_class).append(">").append(escape_html(cell.text)).append("</td>");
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
    for (std::size_t i = 0; i < row.size(); ++i) html += html_cell(row[i], classes[i]);
    html += "</tr>\n";
  }
  return html + "</tbody></table></div></details>\n";
}

/// Pairs of a count of cells and the position of their text.
std::string html_tooltips(const TooltipMap& map) {
  std::string runs;
  for (auto run = map.cells.begin(); run != map.cells.end();) {
    const auto end = std::find_if(run, map.cells.end(), [&](std::uint32_t text) { return text != *run; });
    runs += fmt::format("{} {} ", end - run, *run);
    run = end;
  }
  std::string html = fmt::format(R"(<template data-columns="{}" data-rows="{}" data-runs="{}">)",
                                 map.size.width(), map.size.height(), trim(runs));
  for (const std::string& text : map.texts) html += "<p>" + escape_html(text) + "</p>";
  return html + "</template>";
}

/// As an image, an SVG keeps its styles and ids to itself. On a narrow screen, a tap enlarges it.
std::string html_figure(const ReportSection& section, const ExportOptions& picture) {
  View& view = *section.view;
  const QSize size = exported_size(view, picture).expandedTo({picture.size ? 0 : html_report_width, 0});
  const std::string svg = svg_picture(view, size);
  return fmt::format(
      "<figure tabindex=\"0\"><img width=\"{}\" height=\"{}\" alt=\"{} chart\" "
      "src=\"data:image/svg+xml;base64,{}\">\n{}</figure>\n",
      size.width(), size.height(), escape_html(section.title),
      QByteArray::fromStdString(svg).toBase64().toStdString(), html_tooltips(map_tooltips(view, size)));
}

std::string html_section(const ReportSection& section, const ReportContent& report) {
  std::string html =
      fmt::format("<section id=\"{}\">\n<h2>{}</h2>\n<ul>\n", section.name, escape_html(section.title));
  for (const std::string& finding : section.findings) html += "<li>" + escape_html(finding) + "</li>\n";
  html += "</ul>\n";
  if (report.has_charts) html += html_figure(section, report.picture);
  for (const Table& table : section.tables) html += html_table(table);
  return html + "</section>\n";
}

std::string html_body(const ReportContent& report) {
  std::string html = fmt::format("<header><h1>{}</h1><p>{}</p></header>\n", escape_html(report.title),
                                 escape_html(report.overview));
  for (const auto& [text, is_warning] : report.notices)
    html += fmt::format("<p class=\"notice{}\">{}</p>\n", is_warning ? " warning" : "", escape_html(text));
  if (!report.notes.empty()) html += fmt::format("<p class=\"notes\">{}</p>\n", escape_html(report.notes));
  html += "<nav>\n";
  for (const ReportSection& section : report.sections) {
    html += fmt::format("<a href=\"#{}\">{}</a>\n", section.name, escape_html(section.title));
  }
  if (!report.appendix.empty()) html += fmt::format("<a href=\"#about\">{}</a>\n", report_appendix_title);
  html += "</nav>\n";
  for (const ReportSection& section : report.sections) html += html_section(section, report);
  if (report.appendix.empty()) return html;
  html += fmt::format("<section id=\"about\">\n<h2>{}</h2>\n", report_appendix_title);
  for (const Table& table : report.appendix) html += html_table(table);
  return html + "</section>\n";
}

}  // namespace

std::string html_report(const ReportContent& report) {
  // The policy names the script by its digest, so no other could run even if escaping failed.
  const QByteArray script = html_asset("report.js");
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{}'">
<title>{}</title>
<style>
{}</style>
</head>
<body>
{}<script type="module">{}</script>
</body>
</html>
)",
                     QCryptographicHash::hash(script, QCryptographicHash::Sha256).toBase64().toStdString(),
                     escape_html(report.title), html_asset("report.css").toStdString(), html_body(report),
                     script.toStdString());
}

}  // namespace ks
