#include "engine/model/metric.h"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <string>
#include <tuple>

#include "engine/base/enum_names.h"

namespace ks {
namespace {

constexpr std::array<std::string_view, 2> metric_source_names{"declared", "measured"};

auto metric_key(const Metric& metric) {
  return std::tuple(metric.name, metric.unit, metric.source);
}

}  // namespace

std::string_view to_string(MetricSource source) {
  return metric_source_names.at(static_cast<std::size_t>(source));
}

std::optional<MetricSource> parse_metric_source(std::string_view name) {
  return enum_named<MetricSource>(metric_source_names, name);
}

const Metric& metric_named(std::string_view name, std::string_view unit, MetricSource source) {
  for (const Metric* known :
       {&time_metric, &item_rate_metric, &bandwidth_metric, &flop_rate_metric, &utilization_metric}) {
    if (metric_key(*known) == std::tuple(name, unit, source)) return *known;
  }
  static std::mutex mutex;
  static std::map<std::tuple<std::string, std::string, MetricSource>, Metric> others;
  const std::scoped_lock lock(mutex);
  auto& [key, metric] = *others.try_emplace({std::string(name), std::string(unit), source}).first;
  if (metric.name.data() == nullptr) metric = {std::get<0>(key), std::get<1>(key), source, std::get<0>(key)};
  return metric;
}

Metrics::Metrics(std::initializer_list<MetricValue> values) {
  for (const auto& [metric, value] : values) set(*metric, value);
}

std::optional<double> Metrics::operator[](const Metric& metric) const {
  const auto found = std::ranges::find(values_, &metric, &MetricValue::metric);
  return found == values_.end() ? std::nullopt : std::optional(found->value);
}

void Metrics::set(const Metric& metric, std::optional<double> value) {
  auto place = std::ranges::lower_bound(values_, metric_key(metric), {},
                                        [](const MetricValue& entry) { return metric_key(*entry.metric); });
  if (place != values_.end() && place->metric == &metric) place = values_.erase(place);
  if (value) values_.insert(place, {&metric, *value});
}

}  // namespace ks
