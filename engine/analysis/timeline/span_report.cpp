#include "engine/analysis/timeline/span_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/analysis/tables/cells.h"
#include "engine/analysis/timeline/busy_time.h"
#include "engine/base/text.h"

namespace ks {
namespace {

/// "0.0%" would say that a sparse sweep did nothing.
std::string format_busy(double fraction) {
  if (fraction > 0 && fraction < 0.00001) return "under 0.001%";
  return format_percent(fraction, fraction > 0 && fraction < 0.001 ? 3 : 1);
}

std::string dispatches_in_span(const std::vector<KernelStatistics>& kernels, TimeSpan span) {
  std::size_t count = 0;
  for (const KernelStatistics& kernel : kernels) count += kernel.count;
  const std::string length = format_nanoseconds(span.length());
  if (count == 0) return "No kernels in " + length;
  return fmt::format("{} of {} in {}", count_of(count, "dispatch"), count_of(kernels.size(), "kernel"),
                     length);
}

std::string busiest_kernel_finding(const std::vector<KernelStatistics>& kernels) {
  double total = 0;
  for (const KernelStatistics& kernel : kernels) total += static_cast<double>(kernel.sum_ns);
  const KernelStatistics& top = kernels.front();
  return fmt::format("{} takes the most time: {} in {}, or {} of all kernel time.", top.short_name,
                     format_nanoseconds(top.sum_ns), count_of(top.count, "run"),
                     format_percent(static_cast<double>(top.sum_ns) / total));
}

std::string device_use_finding(const DeviceUse& use, Nanoseconds zero) {
  std::string text =
      fmt::format("{} was busy for {} ({} of the time)", use.device.empty() ? "The device" : use.device,
                  format_nanoseconds(use.busy_ns), format_busy(use.busy_fraction));
  if (use.longest_gap) {
    text += fmt::format("; its longest idle gap is {}, at {}", format_nanoseconds(use.longest_gap->length()),
                        format_nanoseconds(use.longest_gap->begin - zero));
  }
  return text + ".";
}

}  // namespace

std::vector<DeviceUse> device_use(const TimelineIndex& index, const DispatchTable& table, TimeSpan span) {
  std::vector<DeviceUse> uses;
  for (const std::size_t i : index.device_order()) {
    const DeviceTimeline& device = index.devices()[i];
    const Track& track = device.busy.track();
    if (track.empty()) continue;
    const Nanoseconds busy = busy_time_in(track, table, span);
    uses.push_back({device.name, busy,
                    static_cast<double>(busy) / static_cast<double>(std::max<Nanoseconds>(span.length(), 1)),
                    longest_gap_in(track, table, span)});
  }
  return uses;
}

std::optional<IdleGap> gap_spanning(const TimelineIndex& index, const DispatchTable& table, TimeSpan span) {
  for (const DeviceTimeline& device : index.devices()) {
    const Track& track = device.busy.track();
    const std::size_t before = track.count_beginning_before(table, span.end);
    if (before == 0 || before == track.size()) continue;
    const Interval next = track.at(table, before);
    if (next.begin == span.end && track.at(table, before - 1).end == span.begin)
      return IdleGap(table, span, next.begin_row);
  }
  return std::nullopt;
}

Table device_use_table(const std::vector<DeviceUse>& devices, TimeSpan span, Nanoseconds zero) {
  Table table{"Busy time",
              {{"Device", ""},
               {"Busy", "ns"},
               {"Share", ""},
               {"Idle", "ns"},
               {"Longest gap", "ns"},
               {"Gap begins", "ns"}},
              {}};
  for (const DeviceUse& use : devices) {
    const auto& gap = use.longest_gap;
    table.rows.push_back(
        {use.device, nanoseconds_cell(use.busy_ns), Cell(use.busy_fraction, format_busy(use.busy_fraction)),
         nanoseconds_cell(span.length() - use.busy_ns), gap ? nanoseconds_cell(gap->length()) : Cell(),
         gap ? nanoseconds_cell(gap->begin - zero) : Cell()});
  }
  return table;
}

std::vector<std::string> timeline_findings(const std::vector<KernelStatistics>& kernels,
                                           const std::vector<DeviceUse>& devices, TimeSpan span,
                                           Nanoseconds zero) {
  std::vector<std::string> findings{dispatches_in_span(kernels, span) + "."};
  if (kernels.size() > 1 && kernels.front().sum_ns > 0) findings.push_back(busiest_kernel_finding(kernels));
  if (devices.size() <= 4) {
    for (const DeviceUse& use : devices) findings.push_back(device_use_finding(use, zero));
  } else {
    const auto [least, most] = std::ranges::minmax_element(devices, {}, &DeviceUse::busy_ns);
    findings.push_back(
        fmt::format("The busiest of {} devices: {}", devices.size(), device_use_finding(*most, zero)));
    findings.push_back("The least busy: " + device_use_finding(*least, zero));
  }
  return findings;
}

std::string span_headline(const std::vector<KernelStatistics>& kernels, const std::vector<DeviceUse>& devices,
                          TimeSpan span) {
  std::string text = dispatches_in_span(kernels, span);
  if (devices.empty() || span.length() == 0) return text;
  const auto [least, most] = std::ranges::minmax_element(devices, {}, &DeviceUse::busy_ns);
  if (devices.size() > 1) {
    return text + fmt::format(" · devices busy {} to {}", format_busy(least->busy_fraction),
                              format_busy(most->busy_fraction));
  }
  text += fmt::format(" · busy {} ({})", format_nanoseconds(most->busy_ns), format_busy(most->busy_fraction));
  if (const auto gap = most->longest_gap) text += " · longest idle gap " + format_nanoseconds(gap->length());
  return text;
}

}  // namespace ks
