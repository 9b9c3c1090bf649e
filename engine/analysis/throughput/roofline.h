// Arithmetic rate against arithmetic per byte, under the ceilings that were measured on the device.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/throughput/series_chart.h"

namespace ks {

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

bool is_intensity_sweep(const Measurement& measurement);
MeasuredRoofs measure_roofs(const std::vector<Reading>& readings, const std::string& device);

/// The filter picks the points. The ceilings come from all the data.
SeriesChart analyse_roofline(const Dataset& data, const Filter& filter = {});

}  // namespace ks
