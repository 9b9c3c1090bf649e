// What happened in a span of the timeline, in numbers and in words.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/host/idle_gap.h"
#include "engine/analysis/kernels/kernel_statistics.h"
#include "engine/analysis/timeline/timeline_index.h"

namespace ks {

/// Kernels, copies, memsets and graphs keep a device busy. Ranges do not.
struct DeviceUse {
  std::string device;
  Nanoseconds busy_ns = 0;
  double busy_fraction = 0;
  std::optional<TimeSpan> longest_gap;
};

std::vector<DeviceUse> device_use(const TimelineIndex& index, const DispatchTable& table, TimeSpan span);

/// The gap of a device that is exactly this span.
std::optional<IdleGap> gap_spanning(const TimelineIndex& index, const DispatchTable& table, TimeSpan span);

/// Times are given from `zero`, the start of the trace.
Table device_use_table(const std::vector<DeviceUse>& devices, TimeSpan span, Nanoseconds zero);
std::vector<std::string> timeline_findings(const std::vector<KernelStatistics>& kernels,
                                           const std::vector<DeviceUse>& devices, TimeSpan span,
                                           Nanoseconds zero);
/// "120 dispatches of 3 kernels in 5.00 ms · busy 80.0%".
std::string span_headline(const std::vector<KernelStatistics>& kernels, const std::vector<DeviceUse>& devices,
                          TimeSpan span);

}  // namespace ks
