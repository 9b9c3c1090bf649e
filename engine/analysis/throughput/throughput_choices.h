// Checks what was asked of a throughput chart, and chooses the rest to suit the data.
#pragma once

#include <string>
#include <vector>

#include "engine/analysis/throughput/chart_metrics.h"
#include "engine/analysis/throughput/throughput.h"

namespace ks {

/// Lists the choices, keeps the benchmark asked for, and checks the rest of the query against it.
Throughput resolve_throughput_query(std::vector<Reading>& readings, const ThroughputQuery& asked);
/// The axes that the query's `split` names, as `axes` spells them.
std::vector<std::string> split_names_of(const ThroughputQuery& query, const std::vector<std::string>& axes);

/// A number that the most results are swept over, and of those a size. Failing that, anything that varies.
std::string default_throughput_axis(const std::vector<Reading>& readings,
                                    const std::vector<std::string>& splits);
/// The first rate that all results have. A trace measures only time, so that is shown first.
const Metric& default_throughput_metric(const std::vector<Reading>& readings);

std::size_t count_with_metric(const std::vector<Reading>& readings, const Metric& metric);

}  // namespace ks
