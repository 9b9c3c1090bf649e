#include "engine/analysis/throughput/throughput.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/analysis/tables/wording.h"
#include "engine/analysis/throughput/chart_metrics.h"
#include "engine/analysis/throughput/limits.h"
#include "engine/analysis/throughput/series_grouping.h"
#include "engine/analysis/throughput/throughput_choices.h"
#include "engine/base/text.h"

namespace ks {
namespace {

/// The largest value over the smallest positive one.
double spread_of(const std::vector<double>& values) {
  double least = HUGE_VAL;
  for (const double value : values) least = value > 0 ? std::min(least, value) : least;
  return std::ranges::max(values) / least;
}

Scale scale_for_numbers(const std::vector<double>& values) {
  if (std::ranges::min(values) < 0 || spread_of(values) < 32) return Scale::linear;
  const auto is_power_of_two = [](double value) {
    return value >= 1 && std::exp2(std::round(std::log2(value))) == value;
  };
  return is_power_of_two(std::ranges::max(values)) ||
                 2 * std::ranges::count_if(values, is_power_of_two) >= std::ssize(values)
             ? Scale::powers_of_two
             : Scale::log;
}

/// Sets up the horizontal axis, and returns each reading's place on it.
std::vector<double> place_on_axis(SeriesChart& chart, const std::string& name) {
  const std::vector<Facet> facets = facets_of(refs_to(chart.readings));
  const Facet* found = find_facet(facets, name);
  const Facet axis = found != nullptr
                         ? *found
                         : Facet{name, {std::string(facet_value(chart.readings.front(), name).value_or(""))}};
  const bool is_numeric = axis.is_numeric && axis.varies();
  std::map<std::string_view, double> places;
  std::vector<double> distinct;
  for (const std::string& value : axis.values) {
    distinct.push_back(is_numeric ? parse_real(value).value_or(0) : static_cast<double>(distinct.size()));
    places[value] = distinct.back();
    if (!is_numeric) chart.x.categories.push_back(display_size(value));
  }
  chart.x.label = name;
  chart.x.scale = is_numeric ? scale_for_numbers(distinct) : Scale::categories;
  std::vector<double> positions;
  for (const Reading& reading : chart.readings)
    positions.push_back(places[facet_value(reading, name).value_or("")]);
  return positions;
}

LinkedTable throughput_table(const std::vector<Reading>& readings) {
  LinkedTable result = configurations_table("Results", readings);
  for (const Metric& metric : chart_metrics) {
    if (count_with_metric(readings, metric) == 0) continue;
    result.table.columns.push_back({std::string(metric.title), std::string(metric.unit)});
    for (std::size_t i = 0; i < readings.size(); ++i)
      result.table.rows[i].push_back(metric_cell(metric, readings[i]));
  }
  return result;
}

/// "Elements=2^28 T=I32": the values that tell a reading from the others of its series.
std::string place_in_series(const Reading& reading, const std::vector<std::string>& facets) {
  std::vector<std::string> parts;
  for (const std::string& facet : facets) {
    if (const auto value = facet_value(reading, facet)) parts.push_back(facet + "=" + display_size(*value));
  }
  return join(parts, " ");
}

std::vector<std::string> throughput_findings(const SeriesChart& chart, std::vector<std::string> varying,
                                             const Metric& metric, const Dataset& data) {
  constexpr std::size_t max_findings = 14;
  if (chart.x.label != benchmark_facet) varying.insert(varying.begin(), chart.x.label);
  std::vector<std::string> findings;
  for (const Series& series : chart.series) {
    if (findings.size() == max_findings) {
      findings.push_back(fmt::format("The table has {} more series.", chart.series.size() - max_findings));
      break;
    }
    const auto [lowest, highest] = std::ranges::minmax(series.points, {}, &ChartPoint::y);
    const auto value_at = [&](const ChartPoint& point) {
      const Reading& reading = chart.readings[point.reading];
      const std::string place = place_in_series(reading, varying);
      return metric_cell(metric, reading).text + (place.empty() ? "" : " at " + place);
    };
    if (metric == time_metric) {
      findings.push_back(
          series.points.size() == 1
              ? fmt::format("{} takes {}.", series.label, value_at(lowest))
              : fmt::format("{} takes from {} to {}.", series.label, value_at(lowest), value_at(highest)));
    } else {
      findings.push_back(fmt::format(
          "{} reaches {}{}.", series.label, value_at(highest),
          metric == bandwidth_metric ? share_of_bandwidth(chart.readings[highest.reading], data) : ""));
    }
  }
  return findings;
}

/// A line bends where only some types were measured, which must not be taken for an effect of the axis.
bool pools_unevenly(const Series& series) {
  std::map<double, std::size_t> counts;
  for (const ChartPoint& point : series.points) ++counts[point.x];
  return std::ranges::any_of(counts,
                             [&](const auto& place) { return place.second != counts.begin()->second; });
}

std::string throughput_caption(const SeriesGrouping& grouping, const SeriesChart& chart) {
  std::vector<std::string> constants;
  for (const Facet& facet : facets_of(refs_to(chart.readings))) {
    const auto has_it = [&](const Reading& reading) { return reading.axes.find(facet.name).has_value(); };
    if (!facet.varies() && facet.name != chart.x.label && std::ranges::all_of(chart.readings, has_it)) {
      constants.push_back(facet.name + "=" + display_size(facet.values.front()));
    }
  }
  std::string caption = constants.empty() ? "" : join(constants, ", ") + ". ";
  if (grouping.pooled.empty()) return caption;
  caption += fmt::format("Large marks are medians over {}; dots are single results. ",
                         list_in_words(grouping.pooled));
  if (std::ranges::any_of(grouping.series, pools_unevenly))
    caption += "The configurations pooled differ along a line. ";
  return caption;
}

void draw_up_throughput(Throughput& result, const Metric& metric, const std::vector<std::string>& splits,
                        const Dataset& data) {
  SeriesChart& chart = result.chart;
  const std::vector<double> positions = place_on_axis(chart, result.query.axis);
  std::vector<double> values;
  for (const Reading& reading : chart.readings) values.push_back(reading[metric].value_or(0));
  const bool is_wide = spread_of(values) >= (metric == time_metric ? 20 : 100) &&
                       metric != bandwidth_metric && metric != utilization_metric;
  const bool is_log = result.query.is_log.value_or(is_wide);
  const ChartUnit unit = chart_unit(
      metric, is_log && metric == time_metric ? std::ranges::min(values) * 10 : std::ranges::max(values));
  chart.y = {fmt::format("{} ({})", metric.title, unit.name), is_log ? Scale::log : Scale::linear};

  std::vector<ChartPoint> points;
  for (std::size_t i = 0; i < values.size(); ++i) points.push_back({positions[i], values[i] / unit.size, i});
  SeriesGrouping grouping = group_series(chart.readings, points, result.query.axis, splits);
  chart.caption = throughput_caption(grouping, chart);
  chart.series = std::move(grouping.series);
  for (Ceiling& ceiling : throughput_ceilings(chart.readings, metric, data)) {
    // A line far above every point would squash them all against the axis.
    if (!is_log && metric == flop_rate_metric && ceiling.level > 4 * std::ranges::max(values)) {
      chart.caption += ceiling.label + ", is above the chart. ";
      continue;
    }
    ceiling.level /= unit.size;
    chart.ceilings.push_back(std::move(ceiling));
  }
  chart.title = fmt::format("{}{} {} {}{}", metric.title, of_benchmark(chart.readings),
                            chart.x.scale == Scale::categories ? "by" : "against",
                            chart.x.label == benchmark_facet ? "benchmark" : chart.x.label,
                            on_devices(refs_to(chart.readings)));
  chart.findings = throughput_findings(chart, grouping.pooled, metric, data);
  note_stand_ins(chart);
  chart.tables = {throughput_table(chart.readings)};
}

}  // namespace

void check_throughput_query(const Dataset& data, const ThroughputQuery& query) {
  std::vector<Reading> readings = readings_of(data);
  resolve_throughput_query(readings, query);
}

Throughput analyse_throughput(const Dataset& data, const ThroughputQuery& query, const Filter& filter) {
  std::vector<Reading> readings = readings_of(data);
  Throughput result = resolve_throughput_query(readings, query);
  SeriesChart& chart = result.chart;
  if (readings.empty()) {
    chart.missing_data =
        "This view needs timed benchmark results, or a trace that sweeps a kernel's template argument, as "
        "mixbench does.";
    return result;
  }
  const std::vector<std::string> splits = split_names_of(query, facet_names(facets_of(refs_to(readings))));
  keep_matching(readings, filter);
  if (readings.empty()) {
    chart.missing_data = fmt::format("No timed result matches the filter '{}'.", filter.text());
    return result;
  }
  std::string& axis = result.query.axis;
  if (axis.empty()) axis = default_throughput_axis(readings, splits);
  if (std::ranges::count(result.axes, axis) == 0) result.axes.push_back(axis);
  const std::size_t matching = readings.size();
  std::erase_if(readings, [&](const Reading& reading) { return !facet_value(reading, axis); });
  const Metric& metric =
      query.metric.empty() ? default_throughput_metric(readings) : find_metric(query.metric);
  result.query.metric = metric.title;
  const std::size_t with_axis = readings.size();
  std::erase_if(readings, [&](const Reading& reading) { return !reading[metric]; });
  if (readings.empty()) {
    chart.missing_data =
        fmt::format("No result has both the axis {} and a value for {}.", axis, to_lower(metric.title));
    return result;
  }
  chart.readings = std::move(readings);
  draw_up_throughput(result, metric, splits, data);
  if (with_axis < matching)
    chart.caption += fmt::format("Left out: {} with no {}. ", count_of(matching - with_axis, "result"), axis);
  if (chart.readings.size() < with_axis) {
    chart.caption +=
        fmt::format("Left out: {} with no {}.", count_of(with_axis - chart.readings.size(), "result"),
                    to_lower(metric.title));
  }
  chart.caption = std::string(trim(std::string(trim(chart.caption)) + common_notes(chart.readings)));
  return result;
}

}  // namespace ks
