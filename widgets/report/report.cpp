#include "widgets/report/report.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "widgets/report/report_content.h"
#include "widgets/theme/theme.h"
#include "widgets/view_list.h"

namespace ks {
namespace {

std::string report_overview(const Dataset& data, const Filter& filter) {
  std::vector<std::string> parts;
  if (!data.measurements.empty()) parts.push_back(count_of(data.measurements.size(), "measurement"));
  if (!data.dispatches.empty()) parts.push_back(count_of(data.dispatches.size(), "timeline record"));
  std::vector<std::string> devices;
  for (const Device& device : data.devices) devices.push_back(device.name);
  std::erase(devices, "");

  std::string text = join(parts, " and ");
  if (!devices.empty())
    text += " from " + (devices.size() > 4 ? count_of(devices.size(), "device") : join(devices, ", "));
  text += ".";
  if (!filter.empty()) text += fmt::format(" Filtered by “{}”.", filter.text());
  if (!data.warnings.empty())
    text += fmt::format(" See the {} at the end.", count_of(data.warnings.size(), "warning"));
  return text;
}

std::vector<Table> report_appendix(const Dataset& data, const std::vector<Warning>& own_warnings) {
  Table provenance{"Provenance", {{"Fact"}, {"Value"}}, {}};
  if (!data.format.empty()) provenance.rows.push_back({"Format", data.format});
  for (const auto& [name, value] : data.provenance) provenance.rows.push_back({name, value});
  provenance.rows.push_back({"Report by", "KernelScope " KS_VERSION});

  Table devices{"Devices", {{"Device"}, {"Peak bandwidth"}, {"Measured copy bandwidth"}, {"Peak FP32"}}, {}};
  const auto rate = [](const std::optional<double>& value, std::string_view unit) {
    return value ? Cell(*value, format_scaled(*value, unit)) : Cell();
  };
  for (const Device& device : data.devices) {
    if (!device.peak_bytes_per_s && !device.copy_bytes_per_s && !device.peak_flops_per_s) continue;
    devices.rows.push_back({device.name, rate(device.peak_bytes_per_s, "B/s"),
                            rate(device.copy_bytes_per_s, "B/s"), rate(device.peak_flops_per_s, "FLOP/s")});
  }

  Table warnings{"Warnings", {{"What was skipped, assumed or doubted"}}, {}};
  for (const auto* list : {&own_warnings, &data.warnings}) {
    for (const Warning& warning : *list) warnings.rows.push_back({warning.text()});
  }
  std::vector<Table> tables{std::move(provenance), std::move(devices), std::move(warnings)};
  std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
  return tables;
}

/// The view that the file would open on comes first.
std::vector<ViewEntry> views_in_report_order(const Dataset& data) {
  std::vector<ViewEntry> entries(view_list().begin(), view_list().end());
  const std::string_view best = best_view_name(data);
  std::stable_partition(entries.begin(), entries.end(),
                        [&](const ViewEntry& entry) { return entry.name == best; });
  return entries;
}

ReportContent gather_report(Document& document, const ReportOptions& options) {
  const Dataset& data = document.data();
  ReportContent report{options.title.empty() ? "KernelScope report" : options.title,
                       report_overview(data, options.filter)};
  std::vector<Warning> warnings;
  std::string first_lack;
  for (const ViewEntry& entry : views_in_report_order(data)) {
    auto view = entry.create(document);
    std::string refusal;
    try {
      view->configure(options.view);
    } catch (const Error& error) {
      refusal = error.what();
      view->configure({.margin = options.view.margin});
    }
    view->settle();
    if (options.stop.stop_requested()) throw Cancelled();
    if (const std::string lack = view->missing_data(); !lack.empty()) {
      if (first_lack.empty()) first_lack = lack;
      continue;
    }
    if (!refusal.empty())
      warnings.push_back({{}, {}, fmt::format("{} keeps its defaults: {}", entry.title, refusal)});
    auto tables = view->tables();
    std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
    report.sections.push_back({std::string(entry.name), std::string(entry.title), view->findings(),
                               std::move(tables), std::move(view)});
  }
  if (report.sections.empty()) throw Error(ErrorKind::bad_input, "there is nothing to report. " + first_lack);
  report.appendix = report_appendix(data, warnings);
  return report;
}

}  // namespace

Table first_rows(const Table& table, std::size_t most_rows) {
  if (table.rows.size() <= most_rows) return table;
  return {fmt::format("{} (the first {} of {} rows; a CSV export has all)", table.title,
                      format_count(most_rows), format_count(table.rows.size())),
          table.columns,
          {table.rows.begin(), table.rows.begin() + static_cast<std::ptrdiff_t>(most_rows)}};
}

ReportFormat report_format_of(const std::filesystem::path& path) {
  const std::string extension = to_lower(path.extension().string());
  if (extension == ".html" || extension == ".htm") return ReportFormat::html;
  if (extension == ".pdf") return ReportFormat::pdf;
  if (extension == ".md" || extension == ".markdown") return ReportFormat::markdown;
  throw Error(ErrorKind::bad_input, path.string() + ": a report's name must end in .html, .pdf or .md");
}

void write_report(const Dataset& data, const std::filesystem::path& path, const ReportOptions& options) {
  const ReportFormat format = report_format_of(path);
  const ScopedTheme light(ThemeKind::light);
  Document document;
  document.reset(data);
  document.set_filter(options.filter);
  const ReportContent report = gather_report(document, options);
  switch (format) {
    case ReportFormat::html: write_file(path, html_report(report)); break;
    case ReportFormat::pdf: write_file(path, pdf_report(report)); break;
    case ReportFormat::markdown: write_markdown_report(report, path); break;
  }
}

}  // namespace ks
