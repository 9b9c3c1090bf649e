// One metric of one device over time, such as its measured DRAM bandwidth.
#pragma once

#include <string>

#include "engine/base/units.h"
#include "engine/model/block_list.h"
#include "engine/model/metric.h"

namespace ks {

/// The value of a point at which sampling stopped.
inline constexpr double unsampled = -1;

/// On the dispatches' clock. The value holds until the next point.
struct TrackPoint {
  Nanoseconds time = 0;
  double value = 0;

  bool operator==(const TrackPoint&) const = default;
};

struct MetricTrack {
  std::string device;  ///< As Lane::device names it.
  const Metric* metric = &bandwidth_metric;
  /// In order of arrival.
  BlockList<TrackPoint> points;

  bool operator==(const MetricTrack&) const = default;
};

}  // namespace ks
