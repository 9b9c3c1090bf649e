#include "widgets/report/report_content.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "engine/analysis/tables/build_listing.h"
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "widgets/report/settings_offer.h"
#include "widgets/view_list.h"

namespace ks {
namespace {

std::string report_overview(const Dataset& data) {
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
  if (!data.warnings.empty())
    text += fmt::format(" See the {} under “{}”.", count_of(data.warnings.size(), "warning"),
                        report_appendix_title);
  return text;
}

/// Such as "peak bandwidth 2.04 TB/s". Empty if no rate is known.
std::string device_rates(const Device& device) {
  std::vector<std::string> parts;
  const auto add = [&](std::string_view name, const std::optional<double>& rate, std::string_view unit) {
    if (rate) parts.push_back(fmt::format("{} {}", name, format_scaled(*rate, unit)));
  };
  add("peak bandwidth", device.peak_bytes_per_s, "B/s");
  add("measured copy", device.copy_bytes_per_s, "B/s");
  add("peak FP32", device.peak_flops_per_s, "FLOP/s");
  return join(parts, ", ");
}

std::vector<Table> report_appendix(const Dataset& data) {
  Table provenance{"Provenance", {{"Fact"}, {"Value"}}, {}};
  if (!data.format.empty()) provenance.rows.push_back({"Format", data.format});
  for (const Device& device : data.devices) {
    if (const std::string rates = device_rates(device); !rates.empty())
      provenance.rows.push_back({device.name, rates});
  }
  for (const auto& [name, value] : data.provenance) provenance.rows.push_back({name, value});
  provenance.rows.push_back({"Report by", "KernelScope " KS_VERSION});
  Table warnings{"Warnings", {{"What was skipped, assumed or doubted"}}, {}};
  for (const Warning& warning : data.warnings) warnings.rows.push_back({warning.text()});
  std::vector<Table> tables{std::move(provenance), list_builds(data.builds).table, std::move(warnings)};
  std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
  return tables;
}

std::vector<ViewEntry> views_in_report_order(const Document& document) {
  std::vector<ViewEntry> entries(view_list().begin(), view_list().end());
  const std::string_view leading = leading_view_name(document);
  const std::string_view best = best_view_name(document.data());
  std::ranges::stable_sort(entries, {}, [&](const ViewEntry& entry) {
    return std::pair(entry.name != leading, entry.name != best);
  });
  return entries;
}

void add_warnings_of(const View& view, std::vector<ViewNotice>& notices) {
  for (const std::string& warning : view.warnings()) {
    if (std::ranges::count(notices, warning, &ViewNotice::text) == 0) notices.push_back({warning});
  }
  std::ranges::stable_sort(notices, std::greater(), &ViewNotice::is_warning);
}

}  // namespace

ReportContent gather_report(Document& document, const ReportOptions& options) {
  const Dataset& data = document.data();
  ReportContent report{.title = options.title.empty() ? "KernelScope report" : options.title,
                       .overview = report_overview(data),
                       .notices = export_notices(document),
                       .appendix = report_appendix(data)};
  SettingsOffer offer(options.settings);
  std::string first_lack;
  for (const ViewEntry& entry : views_in_report_order(document)) {
    auto view = entry.create(document);
    offer.make_to(*view);
    view->settle();
    if (options.stop.stop_requested()) throw Cancelled();
    if (const std::string lack = view->missing_data(); !lack.empty()) {
      if (first_lack.empty()) first_lack = lack;
      continue;
    }
    add_warnings_of(*view, report.notices);
    auto tables = view->tables();
    std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
    report.sections.push_back({std::string(entry.name), std::string(entry.title), view->findings(),
                               std::move(tables), std::move(view)});
  }
  offer.require_all_taken();
  if (report.sections.empty()) throw Error(ErrorKind::bad_input, "there is nothing to report. " + first_lack);
  return report;
}

Table first_rows(const Table& table, std::size_t most_rows) {
  const auto rows = std::span(table.rows).first(std::min(table.rows.size(), most_rows));
  Table part{table.title, {}, std::vector<std::vector<Cell>>(rows.size())};
  if (rows.size() < table.rows.size()) {
    part.title +=
        fmt::format(" (the first {} of {} rows)", format_count(rows.size()), format_count(table.rows.size()));
  }
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const auto is_filled = [&](const auto& row) { return column < row.size() && !row[column].text.empty(); };
    if (std::ranges::none_of(rows, is_filled)) continue;
    part.columns.push_back(table.columns[column]);
    for (std::size_t i = 0; i < rows.size(); ++i)
      part.rows[i].push_back(is_filled(rows[i]) ? rows[i][column] : Cell());
  }
  return part;
}

}  // namespace ks
