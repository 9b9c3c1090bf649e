#include "engine/analysis/timeline/span_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/analysis/timeline/viewport.h"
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
  return fmt::format("{} {} of {} in {}", format_count(count), count == 1 ? "dispatch" : "dispatches",
                     count_of(kernels.size(), "kernel"), length);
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

std::string format_extents(const std::array<std::uint32_t, 3>& extents) {
  const auto* last = extents.end();
  while (last != extents.begin() + 1 && *(last - 1) <= 1) --last;
  return fmt::format("{}", fmt::join(extents.begin(), last, "×"));
}

void describe_launch(const Dataset& data, const Dispatch& row, std::vector<std::string>& lines) {
  const Launch& launch = data.dispatches.launches[row.launch];
  std::vector<std::string> shape;
  if (launch.grid[0] != 0) shape.push_back("grid " + format_extents(launch.grid));
  if (launch.block[0] != 0) shape.push_back("block " + format_extents(launch.block));
  if (launch.registers) shape.push_back(count_of(*launch.registers, "register"));
  if (launch.shared_bytes) shape.push_back(format_count(*launch.shared_bytes) + " B shared");
  if (!shape.empty()) lines.push_back(join(shape, ", "));
  if (launch.bytes_moved == 0) return;

  const auto bytes = static_cast<double>(launch.bytes_moved);
  std::string& line = lines.emplace_back(format_scaled(bytes, "B") + " moved");
  if (row.duration() == 0) return;
  const double bytes_per_s = bytes * 1e9 / static_cast<double>(row.duration());
  line += " at " + format_scaled(bytes_per_s, "B/s");
  const Lane& lane = data.dispatches.lanes[row.lane];
  const Device* device = data.find_device(lane.device);
  if (lane.activity == Activity::kernel && device != nullptr && device->peak_bytes_per_s > 0) {
    line += fmt::format(" ({} of peak)", format_percent(bytes_per_s / device->peak_bytes_per_s.value_or(1)));
  }
}

std::string configuration_line(const Measurement& measurement) {
  std::string text = measurement.benchmark;
  if (!measurement.axes.empty()) text += " " + measurement.axes.label();
  if (measurement.side != Side::none) text += fmt::format(" ({})", to_string(measurement.side));
  return text;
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

Table device_use_table(const std::vector<DeviceUse>& devices, TimeSpan span, Nanoseconds zero) {
  const auto time = [](Nanoseconds ns) { return Cell(static_cast<double>(ns), format_nanoseconds(ns)); };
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
    table.rows.push_back({use.device, time(use.busy_ns),
                          Cell(use.busy_fraction, format_busy(use.busy_fraction)),
                          time(span.length() - use.busy_ns), gap ? time(gap->length()) : Cell(),
                          gap ? time(gap->begin - zero) : Cell()});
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

std::string lane_label(const Lane& lane) {
  static constexpr std::array nouns{"kernels", "copies", "memsets", "ranges"};
  const char* noun = nouns.at(index_of(lane.activity));
  if (lane.queue.empty()) return noun;
  return lane.activity == Activity::kernel ? lane.queue : lane.queue + " " + noun;
}

std::vector<std::string> describe_dispatch(const Dataset& data, std::size_t row, Nanoseconds zero) {
  const Dispatch& dispatch = data.dispatches[row];
  const Lane& lane = data.dispatches.lanes[dispatch.lane];
  std::vector<std::string> lines{fmt::format("{} at {}", format_exact_time(dispatch.duration()),
                                             format_exact_time(dispatch.begin - zero))};
  if (dispatch.measurement != MeasurementId::none)
    lines.push_back(configuration_line(data.measurements[index_of(dispatch.measurement)]));
  if (dispatch.queued != unknown_time)
    lines.push_back("launch latency " + format_exact_time(dispatch.begin - dispatch.queued));
  if (dispatch.launch != LaunchId::none) describe_launch(data, dispatch, lines);
  lines.push_back(lane.device.empty() ? lane_label(lane) : lane.device + ", " + lane_label(lane));
  return lines;
}

}  // namespace ks
