// The quantities that a throughput chart can show.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/base/table.h"
#include "engine/model/measurement.h"

namespace ks {

enum class MetricKind : std::uint8_t { time, items, bandwidth, flops, utilization };

struct Metric {
  MetricKind kind;
  std::string_view name;   ///< As `--metric` takes it.
  std::string_view title;  ///< "Bandwidth".
  std::string_view unit;   ///< Of the value in a Measurement, such as "B/s".
  std::optional<double> Measurement::*field;

  std::string format(double value) const;
  /// Empty where the measurement lacks it.
  Cell cell(const Measurement& measurement) const;
};

std::span<const Metric> all_metrics();
const Metric& metric_of(MetricKind kind);
/// Takes the name, the title, or the chart's unit, such as "GB/s". Throws an Error that lists the names.
const Metric& find_metric(std::string_view name);

/// The unit on a chart's axis.
struct ChartUnit {
  std::string name;
  double size = 1;  ///< In the metric's own unit.
};

/// Rates are in giga, as tools print them. Times get the prefix that suits `typical`.
ChartUnit chart_unit(const Metric& metric, double typical);

}  // namespace ks
