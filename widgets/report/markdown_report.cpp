// A report as Markdown, with its charts as PNG files in a folder beside it.
#include <fmt/format.h>

#include <QByteArray>
#include <list>

#include "engine/base/error.h"
#include "engine/base/escape.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "widgets/report/report_content.h"

namespace ks {
namespace {

std::string markdown_report_table(const Table& whole) {
  constexpr std::size_t most_rows = 2000;
  const Table table = first_rows(whole, most_rows);
  const std::string heading = fmt::format("\n### {}\n\n", escape_markdown(table.title));
  if (!is_long_table(table)) return heading + to_markdown(table);
  return fmt::format("{}<details>\n<summary>{}</summary>\n\n{}\n</details>\n", heading,
                     count_of(table.rows.size(), "row"), to_markdown(table));
}

/// Two spaces keep a line's end.
std::string markdown_notes(std::string_view notes) {
  std::string text;
  for (const std::string_view line : split(notes, '\n'))
    text += trim(line).empty() ? "\n" : escape_markdown(trim(line)) + "  \n";
  return text;
}

}  // namespace

void write_markdown_report(const ReportContent& report, const std::filesystem::path& path) {
  // Nothing is replaced until all has been written, so a failure leaves the earlier text and its images.
  PendingFile document(path);
  std::list<PendingFile> images;
  const std::string folder_name = path.stem().string() + "-images";
  const std::filesystem::path folder = path.parent_path() / folder_name;
  if (std::error_code error;
      report.has_charts && !std::filesystem::create_directory(folder, error) && error) {
    throw Error(ErrorKind::bad_input,
                fmt::format("cannot make the folder {}: {}", folder.string(), error.message()));
  }
  const std::string link = QByteArray::fromStdString(folder_name).toPercentEncoding().toStdString();

  std::string text = fmt::format("# {}\n\n{}{}\n", escape_markdown(report.title),
                                 to_markdown_quotes(report.notices), escape_markdown(report.overview));
  if (!report.notes.empty()) text += "\n" + markdown_notes(report.notes);
  for (const ReportSection& section : report.sections) {
    text += fmt::format("\n## {}\n\n", escape_markdown(section.title));
    for (const std::string& finding : section.findings) text += "- " + escape_markdown(finding) + "\n";
    if (report.has_charts) {
      images.emplace_back(folder / (section.name + ".png"))
          .write(export_bytes(*section.view, ExportFormat::png, report.picture));
      text += fmt::format("\n![{} chart]({}/{}.png)\n", escape_markdown(section.title), link, section.name);
    }
    for (const Table& table : section.tables) text += markdown_report_table(table);
  }
  if (!report.appendix.empty()) text += fmt::format("\n## {}\n", report_appendix_title);
  for (const Table& table : report.appendix) text += markdown_report_table(table);

  document.write(text);
  for (PendingFile& image : images) image.commit();
  document.commit();
}

}  // namespace ks
