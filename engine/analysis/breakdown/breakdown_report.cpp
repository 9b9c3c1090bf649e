#include "engine/analysis/breakdown/breakdown_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/analysis/tables/cells.h"
#include "engine/base/text.h"

namespace ks {
namespace {

double share_of_span(Nanoseconds time, const TimeParts& parts) {
  return static_cast<double>(time) / static_cast<double>(std::max<Nanoseconds>(parts.span.length(), 1));
}

/// Leaves out what the trace cannot say.
class PartsColumns {
 public:
  explicit PartsColumns(const Breakdown& breakdown) {
    for (const DeviceBreakdown& device : breakdown.devices) {
      has_overlap_ |= device.parts.overlap().has_value();
      has_causes_ |= device.parts.host_late_ns + device.parts.queued_ns > 0;
    }
  }

  LinkedTable table(std::string title, std::vector<Column> columns) const {
    for (const char* name : {"Span", "Compute", "Communication", "Copies", "Idle"})
      columns.push_back({name, "ns"});
    columns.push_back({"Idle share"});
    if (has_causes_) columns.insert(columns.end(), {{"Host late", "ns"}, {"Queued", "ns"}});
    if (has_overlap_) columns.push_back({"Overlap"});
    return {{std::move(title), std::move(columns)}};
  }

  std::vector<Cell> row(std::vector<Cell> cells, const TimeParts& parts) const {
    for (const Nanoseconds time :
         {parts.span.length(), parts.compute_ns, parts.communication_ns, parts.memory_ns, parts.idle_ns()})
      cells.push_back(nanoseconds_cell(time));
    cells.push_back(percent_cell(share_of_span(parts.idle_ns(), parts)));
    if (has_causes_)
      cells.insert(cells.end(), {nanoseconds_cell(parts.host_late_ns), nanoseconds_cell(parts.queued_ns)});
    if (has_overlap_) cells.push_back(percent_cell(parts.overlap()));
    return cells;
  }

 private:
  bool has_overlap_ = false;
  bool has_causes_ = false;
};

std::vector<Origin> origin_at(std::size_t row) {
  return {{MeasurementId::none, row}};
}

std::string idle_finding(const DeviceBreakdown& device) {
  const TimeParts& parts = device.parts;
  const auto of_idle = [&](Nanoseconds time) {
    return format_percent(static_cast<double>(time) / static_cast<double>(parts.idle_ns()), 0);
  };
  return fmt::format(
      "Of the {} that {} was idle, the host was late for {}, and work was queued and waiting for {}.",
      format_nanoseconds(parts.idle_ns()), device.name, of_idle(parts.host_late_ns),
      of_idle(parts.queued_ns));
}

}  // namespace

std::string describe_shares(const TimeParts& parts) {
  std::vector<std::string> shares;
  for (const auto& [name, time] : {std::pair("compute", parts.compute_ns),
                                   {"exposed communication", parts.communication_ns},
                                   {"copies", parts.memory_ns},
                                   {"idle", parts.idle_ns()}}) {
    if (time > 0) shares.push_back(fmt::format("{} {}", name, format_percent(share_of_span(time, parts))));
  }
  return shares.empty() ? "no time" : join(shares, ", ");
}

std::vector<LinkedTable> breakdown_tables(const Breakdown& breakdown, const DispatchTable& table) {
  const PartsColumns columns(breakdown);
  LinkedTable devices = columns.table("Time by device", {{"Device"}});
  LinkedTable steps = columns.table("Time by step", {{"Device"}, {"Step"}});
  LinkedTable gaps{{"Longest idle gaps", {{"Device"}, {"Idle", "ns"}, {"Begins", "ns"}, {"Why"}}}};
  for (const DeviceBreakdown& device : breakdown.devices) {
    devices.add_row(columns.row({device.name}, device.parts));
    for (const StepBreakdown& step : device.steps)
      steps.add_row(columns.row({device.name, step.name}, step.parts), origin_at(step.first_row));
    for (const IdleGap& gap : device.longest_gaps) {
      gaps.add_row({device.name, nanoseconds_cell(gap.span.length()),
                    nanoseconds_cell(gap.span.begin - breakdown.zero), describe_cause(table, gap)},
                   origin_at(gap.next_row));
    }
  }
  std::vector tables{std::move(devices), std::move(steps), std::move(gaps)};
  std::erase_if(tables, [](const LinkedTable& some) { return some.table.rows.empty(); });
  return tables;
}

std::vector<std::string> breakdown_findings(const Breakdown& breakdown, const DispatchTable& table) {
  constexpr std::size_t most_described = 4;
  const auto& devices = breakdown.devices;
  if (devices.empty()) return {};
  std::vector<std::string> findings;
  if (const auto& late = breakdown.straggler) {
    findings.push_back(
        fmt::format("The others wait for {}: it came last to {} of {}, which cost each of them {}.",
                    late->device, format_count(late->last_in), count_of(late->collectives, "collective"),
                    format_nanoseconds(late->wait_ns)));
  }
  const DeviceBreakdown& idlest = std::ranges::max_element(
      devices, {}, [](const DeviceBreakdown& device) { return device.parts.idle_ns(); })[0];
  for (const DeviceBreakdown& device : devices) {
    if (devices.size() > most_described && &device != &idlest) continue;
    std::string& text = findings.emplace_back(fmt::format(
        "{}{} over {}: {}", devices.size() > most_described ? "The idlest device, " : "", device.name,
        format_nanoseconds(device.parts.span.length()), describe_shares(device.parts)));
    if (const auto overlap = device.parts.overlap())
      text += fmt::format("; compute hides {} of its communication", format_percent(*overlap));
    text += ".";
  }
  if (idlest.parts.host_late_ns + idlest.parts.queued_ns > 0) findings.push_back(idle_finding(idlest));
  if (!idlest.longest_gaps.empty()) {
    const IdleGap& gap = idlest.longest_gaps.front();
    findings.push_back(fmt::format(
        "The longest gap of {} is {}, at {}; {}.", idlest.name, format_nanoseconds(gap.span.length()),
        format_nanoseconds(gap.span.begin - breakdown.zero), describe_cause(table, gap)));
  }
  return findings;
}

std::string breakdown_lead(const Breakdown& breakdown, const DispatchTable& table) {
  const auto findings = breakdown_findings(breakdown, table);
  if (findings.empty()) return {};
  return breakdown.straggler ? findings.front() : findings.back();
}

}  // namespace ks
