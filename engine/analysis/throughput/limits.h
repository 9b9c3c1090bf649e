// The limits of the devices behind some results: theoretical peaks, and what a plain copy reaches.
#pragma once

#include <string>
#include <vector>

#include "engine/analysis/throughput/chart_metrics.h"
#include "engine/analysis/throughput/series_chart.h"

namespace ks {

/// The devices of the readings, in order of appearance. Where a file gives bandwidth and utilization but no
/// peak, the peak is the one that they imply.
std::vector<Device> devices_behind(const std::vector<Reading>& readings, const Dataset& data);

/// Levels in the metric's own unit. With several devices, each label names its own.
std::vector<Ceiling> throughput_ceilings(const std::vector<Reading>& readings, const Metric& metric,
                                         const Dataset& data);

/// ", 88% of the peak and 97% of a plain copy", as far as those are known.
std::string share_of_bandwidth(const Reading& reading, const Dataset& data);

}  // namespace ks
