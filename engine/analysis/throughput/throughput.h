// Time or a rate against one axis, with a series for each value of others and the device's limits.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/throughput/series_chart.h"

namespace ks {

/// Whatever is empty is chosen to suit the data.
struct ThroughputQuery {
  std::string benchmark;  ///< Empty for all.
  std::string metric;
  std::string axis;
  std::string split;  ///< One axis, or several with commas between.
  std::optional<bool> is_log;
};

struct Throughput {
  ThroughputQuery query;  ///< With the metric's title and the axis filled in.
  /// The choices, whatever the filter.
  std::vector<std::string> benchmarks;
  std::vector<std::string> metrics;
  std::vector<std::string> axes;
  SeriesChart chart;
};

/// Throws an Error that lists the valid choices for anything asked for that the data lacks.
Throughput analyse_throughput(const Dataset& data, const ThroughputQuery& query = {},
                              const Filter& filter = {});
/// Only throws that Error.
void check_throughput_query(const Dataset& data, const ThroughputQuery& query);

}  // namespace ks
