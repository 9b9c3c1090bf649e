#include "engine/analysis/throughput/metric.h"

#include <fmt/format.h>

#include <array>

#include "engine/base/error.h"
#include "engine/base/escape.h"
#include "engine/base/text.h"
#include "engine/base/units.h"

namespace ks {

std::string Metric::format(double value) const {
  switch (kind) {
    case MetricKind::time: return format_seconds(value);
    case MetricKind::utilization: return format_percent(value);
    case MetricKind::items: return format_scaled(value, "item/s");
    default: return format_scaled(value, unit);
  }
}

Cell Metric::cell(const Measurement& measurement) const {
  const std::optional<double>& value = measurement.*field;
  return value ? Cell(*value, format(*value)) : Cell();
}

std::span<const Metric> all_metrics() {
  static constexpr std::array<Metric, 5> metrics{{
      {MetricKind::time, "time", "Time", "s", &Measurement::time_s},
      {MetricKind::items, "items", "Item rate", "items/s", &Measurement::items_per_s},
      {MetricKind::bandwidth, "bandwidth", "Bandwidth", "B/s", &Measurement::bytes_per_s},
      {MetricKind::flops, "flops", "Arithmetic rate", "FLOP/s", &Measurement::flops_per_s},
      {MetricKind::utilization, "utilization", "Bandwidth utilization", "fraction",
       &Measurement::bandwidth_utilization},
  }};
  return metrics;
}

const Metric& metric_of(MetricKind kind) {
  return all_metrics()[static_cast<std::size_t>(kind)];
}

const Metric& find_metric(std::string_view name) {
  static constexpr std::array<std::pair<std::string_view, MetricKind>, 7> aliases{{
      {"GB/s", MetricKind::bandwidth},
      {"gbps", MetricKind::bandwidth},
      {"bytes", MetricKind::bandwidth},
      {"GFLOP/s", MetricKind::flops},
      {"gflops", MetricKind::flops},
      {"bw_util", MetricKind::utilization},
      {"BWUtil", MetricKind::utilization},
  }};
  for (const auto& [alias, kind] : aliases) {
    if (equals_ignoring_case(name, alias)) return metric_of(kind);
  }
  std::vector<std::string> names;
  for (const Metric& metric : all_metrics()) {
    for (const std::string_view spelling : {metric.name, metric.title, metric.unit}) {
      if (equals_ignoring_case(name, spelling)) return metric;
    }
    names.emplace_back(metric.name);
  }
  throw Error(ErrorKind::bad_input,
              fmt::format("there is no metric '{}'; the metrics are {}", printable(name), join(names, ", ")));
}

ChartUnit chart_unit(const Metric& metric, double typical) {
  switch (metric.kind) {
    case MetricKind::bandwidth: return {"GB/s", 1e9};
    case MetricKind::flops: return {"GFLOP/s", 1e9};
    case MetricKind::utilization: return {"% of peak", 0.01};
    case MetricKind::items:
      if (typical >= 1e9) return {"billion items/s", 1e9};
      return typical >= 1e6 ? ChartUnit{"million items/s", 1e6} : ChartUnit{"items/s", 1};
    case MetricKind::time: break;
  }
  if (typical >= 1) return {"s", 1};
  if (typical >= 1e-3) return {"ms", 1e-3};
  return typical >= 1e-6 ? ChartUnit{"µs", 1e-6} : ChartUnit{"ns", 1e-9};
}

}  // namespace ks
