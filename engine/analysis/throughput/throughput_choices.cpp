#include "engine/analysis/throughput/throughput_choices.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "engine/analysis/selection/size_axis.h"
#include "engine/base/error.h"
#include "engine/base/text.h"

namespace ks {

std::size_t count_with_metric(const std::vector<Reading>& readings, const Metric& metric) {
  return std::ranges::count_if(readings, [&](const Reading& r) { return r[metric].has_value(); });
}

std::vector<std::string> split_names_of(const ThroughputQuery& query, const std::vector<std::string>& axes) {
  if (query.split.empty()) return {};
  if (std::ranges::count(axes, query.split) > 0) return {query.split};
  std::vector<std::string> names;
  for (const auto name : split(query.split, ',')) names.push_back(match_facet(name, axes));
  return names;
}

Throughput resolve_throughput_query(std::vector<Reading>& readings, const ThroughputQuery& asked) {
  Throughput result{asked};
  ThroughputQuery& query = result.query;
  std::set<std::string_view> seen;
  for (const Reading& reading : readings) {
    if (seen.insert(reading.benchmark).second) result.benchmarks.push_back(reading.benchmark);
  }
  if (!asked.benchmark.empty()) {
    query.benchmark = match_choice("benchmark", asked.benchmark, result.benchmarks);
    std::erase_if(readings, [&](const Reading& reading) { return reading.benchmark != query.benchmark; });
  }
  std::vector<std::string> metric_names;
  for (const Metric& metric : chart_metrics) {
    if (count_with_metric(readings, metric) == 0) continue;
    result.metrics.emplace_back(metric.title);
    metric_names.emplace_back(metric.name);
  }
  if (!asked.metric.empty())
    query.metric = find_metric(match_choice("metric", find_metric(asked.metric).name, metric_names)).title;

  const std::vector<Facet> facets = facets_of(refs_to(readings));
  const std::vector<std::string> names = facet_names(facets);
  if (!asked.axis.empty()) query.axis = match_facet(asked.axis, names);
  const std::vector<std::string> splits = split_names_of(asked, names);
  if (std::ranges::count(splits, query.axis) > 0) {
    throw Error(ErrorKind::bad_input,
                fmt::format("{} is the horizontal axis; split by another one", query.axis));
  }
  query.split = join(splits, ",");
  for (const Facet& facet : facets) {
    if (facet.varies() || facet.name == query.axis) result.axes.push_back(facet.name);
  }
  return result;
}

std::string default_throughput_axis(const std::vector<Reading>& readings,
                                    const std::vector<std::string>& splits) {
  // An intensity sweep is about its operations, whatever sizes it was run at.
  constexpr std::string_view intensity_axis = "Ops";
  std::string best(benchmark_facet);
  std::tuple<bool, std::size_t, bool, std::size_t, std::size_t> best_score;
  for (const Facet& facet : facets_of(refs_to(readings))) {
    if (std::ranges::count(splits, facet.name) > 0) continue;
    std::map<std::string_view, std::pair<std::set<std::string_view>, std::size_t>> by_benchmark;
    for (const Reading& reading : readings) {
      const auto value = facet_value(reading, facet.name);
      if (!value) continue;
      auto& [values, count] =
          by_benchmark[facet.name == benchmark_facet ? std::string_view() : reading.benchmark];
      values.insert(*value);
      ++count;
    }
    std::size_t swept = 0;
    for (const auto& [name, entry] : by_benchmark) swept += entry.first.size() > 1 ? entry.second : 0;
    const std::tuple score(facet.is_numeric && swept > 0, swept, facet.name == intensity_axis,
                           size_axis_rank(facet.name), facet.values.size());
    if (score > best_score) std::tie(best_score, best) = std::pair(score, facet.name);
  }
  return best;
}

const Metric& default_throughput_metric(const std::vector<Reading>& readings) {
  const bool is_trace =
      std::ranges::all_of(readings, [](const Reading& r) { return r.origin.dispatch.has_value(); });
  for (const Metric* rate : {&bandwidth_metric, &flop_rate_metric, &item_rate_metric}) {
    if (!is_trace && count_with_metric(readings, *rate) == readings.size()) return *rate;
  }
  return time_metric;
}

}  // namespace ks
