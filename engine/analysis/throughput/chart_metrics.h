// The quantities that a throughput chart can show.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>

#include "engine/base/table.h"
#include "engine/model/measurement.h"

namespace ks {

inline constexpr std::array chart_metrics{std::cref(time_metric), std::cref(item_rate_metric),
                                          std::cref(bandwidth_metric), std::cref(flop_rate_metric),
                                          std::cref(utilization_metric)};

std::string format_metric(const Metric& metric, double value);
/// Empty where the measurement lacks it.
Cell metric_cell(const Metric& metric, const Measurement& measurement);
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
