// What is doubtful about a time that was read from text. Both are metrics of its measurement.
#pragma once

#include "engine/model/metric.h"

namespace ks {

/// Half of the last printed digit, as a fraction of the time: 0.125 for "4 ms".
inline const Metric& rounding_metric() {
  static const Metric& metric = metric_named("time_rounding", "fraction", MetricSource::declared);
  return metric;
}

/// Set where the text gave no unit. The time may then be a thousand times off, though ratios are right.
inline const Metric& assumed_unit_metric() {
  static const Metric& metric = metric_named("assumed_time_unit", "s", MetricSource::declared);
  return metric;
}

}  // namespace ks
