// The roofs of a device: the bandwidth and arithmetic rates that it reached, and where a result lies below.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/analysis/throughput/readings.h"

namespace ks {

/// The built-in workload that measures them.
inline constexpr const char* roofline_workload = "mixed_intensity";

struct ComputeRoof {
  std::string type;
  double flops_per_s = 0;
};

/// What an intensity sweep (mixed_intensity or mixbench) reached on one device.
struct MeasuredRoofs {
  std::optional<double> bytes_per_s;
  /// Highest first. A type whose sweep never stops being bound by memory has none.
  std::vector<ComputeRoof> compute;
};

struct DeviceRoofs {
  Device device;
  MeasuredRoofs measured;
  std::string suffix;  ///< " on NAME" where there are several devices.

  std::optional<double> best_bytes_per_s() const {
    return std::max(measured.bytes_per_s, device.copy_bytes_per_s);
  }
};

struct RoofAbove {
  double flops_per_s = 0;
  std::string_view bound_by;  ///< "memory" or "arithmetic".
};

/// Operations per byte.
double intensity_of(const Reading& reading);
bool is_intensity_sweep(const Measurement& measurement);
MeasuredRoofs measure_roofs(const std::vector<Reading>& readings, const std::string& device);

/// The roof of the reading's own type where one was measured, and otherwise the highest. Nothing where no
/// bandwidth is known. The reading's device must be among `all_roofs`.
std::optional<RoofAbove> roof_above(const Reading& reading, const std::vector<DeviceRoofs>& all_roofs);

}  // namespace ks
