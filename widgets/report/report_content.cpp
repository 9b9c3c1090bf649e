#include "widgets/report/report_content.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/analysis/tables/build_listing.h"
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "widgets/report/settings_offer.h"
#include "widgets/view_list.h"

namespace ks {
namespace {

std::string report_overview(const Dataset& data, const ReportSections& wanted) {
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
  if (data.warnings.empty()) return text;
  const std::string warnings = count_of(data.warnings.size(), "warning");
  return text + (wanted.has_about ? fmt::format(" See the {} under “{}”.", warnings, report_appendix_title)
                                  : fmt::format(" The data has {}, which this report leaves out.", warnings));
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

std::vector<ViewEntry> views_in_report_order(const Document& document, const ReportSections& wanted) {
  std::vector<ViewEntry> entries;
  std::ranges::transform(wanted.views, std::back_inserter(entries), find_view);
  if (!entries.empty()) return entries;
  entries.assign(view_list().begin(), view_list().end());
  const std::string_view leading = leading_view_name(document);
  const std::string_view best = best_view_name(document.data());
  std::ranges::stable_sort(entries, {}, [&](const ViewEntry& entry) {
    return std::pair(entry.name != leading, entry.name != best);
  });
  return entries;
}

bool merge_into_earlier(const Table& table, std::vector<ReportSection>& sections) {
  for (ReportSection& section : sections) {
    for (Table& earlier : section.tables) {
      if (merge_same_rows(earlier, table)) return true;
    }
  }
  return false;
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
  const ViewSettings shared = document.settings(window_settings);
  const ReportSections wanted = saved_sections(shared.sections);
  const std::string& title = shared.title.empty() ? options.title : shared.title;
  ReportContent report{.title = title.empty() ? "KernelScope report" : title,
                       .overview = report_overview(data, wanted),
                       .notices = export_notices(document),
                       .notes = std::string(trim(shared.notes)),
                       .appendix = wanted.has_about ? report_appendix(data) : std::vector<Table>(),
                       .has_charts = wanted.has_charts,
                       .picture = options.picture};
  SettingsOffer offer(options.settings);
  std::string first_lack;
  for (const ViewEntry& entry : views_in_report_order(document, wanted)) {
    auto view = entry.create(document);
    offer.make_to(*view);
    view->settle();
    if (options.stop.stop_requested()) throw Cancelled();
    if (const std::string lack = view->missing_data(); !lack.empty()) {
      if (options.requires_sections && !wanted.views.empty())
        throw Error(ErrorKind::bad_input,
                    fmt::format("the section {} has nothing to show. {}", entry.name, lack));
      if (first_lack.empty()) first_lack = lack;
      continue;
    }
    add_warnings_of(*view, report.notices);
    auto tables = wanted.has_tables ? view->tables() : std::vector<Table>();
    std::erase_if(tables, [&](const Table& table) {
      return table.rows.empty() || merge_into_earlier(table, report.sections);
    });
    report.sections.push_back({std::string(entry.name), std::string(entry.title), view->findings(),
                               std::move(tables), std::move(view)});
  }
  offer.require_all_taken();
  if (report.sections.empty()) throw Error(ErrorKind::bad_input, "there is nothing to report. " + first_lack);
  return report;
}

}  // namespace ks
