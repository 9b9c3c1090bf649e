#include "engine/analysis/throughput/chart_metrics.h"

#include <fmt/format.h>

#include <array>

#include "engine/base/error.h"
#include "engine/base/escape.h"
#include "engine/base/text.h"
#include "engine/base/units.h"

namespace ks {

std::string format_metric(const Metric& metric, double value) {
  if (metric == time_metric) return format_seconds(value);
  if (metric == utilization_metric) return format_percent(value);
  return format_scaled(value, metric == item_rate_metric ? "item/s" : metric.unit);
}

Cell metric_cell(const Metric& metric, const Measurement& measurement) {
  const auto value = measurement[metric];
  return value ? Cell(*value, format_metric(metric, *value)) : Cell();
}

const Metric& find_metric(std::string_view name) {
  static constexpr std::array<std::pair<std::string_view, const Metric*>, 7> aliases{{
      {"GB/s", &bandwidth_metric},
      {"gbps", &bandwidth_metric},
      {"bytes", &bandwidth_metric},
      {"GFLOP/s", &flop_rate_metric},
      {"gflops", &flop_rate_metric},
      {"bw_util", &utilization_metric},
      {"BWUtil", &utilization_metric},
  }};
  for (const auto& [alias, metric] : aliases) {
    if (equals_ignoring_case(name, alias)) return *metric;
  }
  std::vector<std::string> names;
  for (const Metric& metric : chart_metrics) {
    for (const std::string_view spelling : {metric.name, metric.title, metric.unit}) {
      if (equals_ignoring_case(name, spelling)) return metric;
    }
    names.emplace_back(metric.name);
  }
  throw Error(ErrorKind::bad_input,
              fmt::format("there is no metric '{}'; the metrics are {}", printable(name), join(names, ", ")));
}

ChartUnit chart_unit(const Metric& metric, double typical) {
  if (metric == bandwidth_metric) return {"GB/s", 1e9};
  if (metric == flop_rate_metric) return {"GFLOP/s", 1e9};
  if (metric == utilization_metric) return {"% of peak", 0.01};
  if (metric == item_rate_metric) {
    if (typical >= 1e9) return {"billion items/s", 1e9};
    return typical >= 1e6 ? ChartUnit{"million items/s", 1e6} : ChartUnit{"items/s", 1};
  }
  if (typical >= 1) return {"s", 1};
  if (typical >= 1e-3) return {"ms", 1e-3};
  return typical >= 1e-6 ? ChartUnit{"µs", 1e-6} : ChartUnit{"ns", 1e-9};
}

}  // namespace ks
