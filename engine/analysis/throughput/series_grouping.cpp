#include "engine/analysis/throughput/series_grouping.h"

#include <algorithm>
#include <map>

#include "engine/analysis/tables/notices.h"
#include "engine/base/statistics.h"
#include "engine/base/text.h"

namespace ks {
namespace {

constexpr std::size_t max_readable_series = 12;

bool names_a_source(std::string_view name) {
  return name == file_facet || name == device_facet || name == side_facet || name == build_facet;
}

/// Points sorted into groups, which each further facet cuts finer.
class PointPartition {
 public:
  PointPartition(const std::vector<Reading>& readings, const std::vector<ChartPoint>& points)
      : readings_(&readings), points_(&points), group_of_(points.size()) {}

  std::size_t count() const { return count_; }
  std::size_t group_of(std::size_t point) const { return group_of_[point]; }

  /// Groups stay in order, and their parts follow the order of the facet's values.
  PointPartition cut_by(const Facet& facet) const {
    std::map<std::string_view, std::size_t> ranks;
    for (const std::string& value : facet.values) ranks.emplace(value, ranks.size() + 1);
    std::map<std::pair<std::size_t, std::size_t>, std::vector<std::size_t>> parts;
    for (std::size_t i = 0; i < group_of_.size(); ++i) {
      const auto value = value_at(i, facet);
      parts[{group_of_[i], value ? ranks[*value] : 0}].push_back(i);
    }
    PointPartition finer = *this;
    finer.count_ = 0;
    for (const auto& [key, members] : parts) {
      for (const std::size_t i : members) finer.group_of_[i] = finer.count_;
      ++finer.count_;
    }
    return finer;
  }

  /// False for one that only follows x, as a matrix's leading dimension follows its size.
  bool varies_at_one_x(const Facet& facet) const {
    std::map<std::pair<std::size_t, double>, std::optional<std::string_view>> first_values;
    for (std::size_t i = 0; i < group_of_.size(); ++i) {
      const auto value = value_at(i, facet);
      if (first_values.try_emplace({group_of_[i], (*points_)[i].x}, value).first->second != value)
        return true;
    }
    return false;
  }

 private:
  std::optional<std::string_view> value_at(std::size_t point, const Facet& facet) const {
    return facet_value((*readings_)[(*points_)[point].reading], facet.name);
  }

  const std::vector<Reading>* readings_;
  const std::vector<ChartPoint>* points_;
  std::vector<std::size_t> group_of_;
  std::size_t count_ = 1;
};

/// Sources, then benchmarks, then named choices, then numbers. Offset types come last, as they differ least.
int series_priority(const Facet& facet) {
  if (facet.name == file_facet) return 0;
  if (names_a_source(facet.name)) return 1;
  if (facet.name == benchmark_facet) return 2;
  if (facet.name == "Impl") return 3;
  if (facet.name == offset_axis) return 6;
  return facet.is_numeric ? 5 : 4;
}

std::string series_label(const Reading& reading, const std::vector<std::string>& parted_by) {
  std::vector<std::string> words;
  for (const std::string& name : parted_by) {
    const auto value = facet_value(reading, name);
    if (!value) continue;
    const bool speaks_for_itself =
        names_a_source(name) || name == benchmark_facet || name == "T" || name == "Impl";
    words.push_back(speaks_for_itself ? display_size(*value) : name + "=" + display_size(*value));
  }
  if (parted_by.empty()) return reading.benchmark;
  return words.empty() ? "no " + parted_by.front() : join(words, ", ");
}

std::vector<ChartVertex> median_line(const std::vector<ChartPoint>& points) {
  std::map<double, std::vector<double>> by_x;
  for (const ChartPoint& point : points) by_x[point.x].push_back(point.y);
  std::vector<ChartVertex> line;
  line.reserve(by_x.size());
  for (auto& [x, values] : by_x) line.push_back({x, median(std::move(values))});
  return line;
}

void dress_series(SeriesGrouping& grouping, const std::vector<Reading>& readings) {
  std::vector<std::string> sources = grouping.parted_by;
  std::erase_if(sources, [](const std::string& name) { return !names_a_source(name); });
  std::map<std::string, std::size_t> dashes;
  for (std::size_t i = 0; i < grouping.series.size(); ++i) {
    Series& series = grouping.series[i];
    const Reading& first = readings[series.points.front().reading];
    series.label = series_label(first, grouping.parted_by);
    // With every benchmark on one axis, a lone series is not about the first of them.
    if (grouping.parted_by.empty() && of_benchmark(readings).empty()) series.label = "All results";
    series.style = i;
    if (!sources.empty())
      series.dash = dashes.try_emplace(series_label(first, sources), dashes.size()).first->second;
    if (grouping.parted_by == std::vector{std::string(offset_axis)})
      series.offset_type = first.axes.find(offset_axis).value_or("");
    series.line = median_line(series.points);
  }
}

}  // namespace

SeriesGrouping group_series(const std::vector<Reading>& readings, const std::vector<ChartPoint>& points,
                            const std::string& x_name, const std::vector<std::string>& asked) {
  SeriesGrouping grouping;
  if (points.empty()) return grouping;
  std::vector<Facet> facets = facets_of(refs_to(readings));
  std::erase_if(facets, [&](const Facet& facet) { return facet.name == x_name; });
  std::ranges::stable_sort(facets, {}, series_priority);

  const bool has_many_benchmarks = find_facet(facets, benchmark_facet) != nullptr;
  PointPartition partition(readings, points);
  for (const Facet& facet : facets) {
    const bool is_required = names_a_source(facet.name) || std::ranges::count(asked, facet.name) > 0 ||
                             (asked.empty() && facet.name == benchmark_facet);
    if (!is_required && !asked.empty()) continue;
    // Cutting up only some of the benchmarks would make the others look simpler than they are.
    const auto has_it = [&](const Reading& reading) { return facet_value(reading, facet.name).has_value(); };
    if (!is_required && has_many_benchmarks && !std::ranges::all_of(readings, has_it)) continue;
    PointPartition finer = partition.cut_by(facet);
    if (finer.count() == partition.count()) continue;
    if (!is_required && finer.count() > max_readable_series) continue;
    if (!is_required && facet.is_numeric && !partition.varies_at_one_x(facet)) continue;
    partition = std::move(finer);
    grouping.parted_by.push_back(facet.name);
  }
  for (const Facet& facet : facets) {
    if (partition.varies_at_one_x(facet)) grouping.pooled.push_back(facet.name);
  }
  grouping.series.resize(partition.count());
  for (std::size_t i = 0; i < points.size(); ++i)
    grouping.series[partition.group_of(i)].points.push_back(points[i]);
  dress_series(grouping, readings);
  return grouping;
}

LinkedTable configurations_table(std::string title, const std::vector<Reading>& readings) {
  std::vector<std::string> names = facet_names(facets_of(refs_to(readings)));
  std::erase(names, benchmark_facet);
  names.emplace(names.begin(), benchmark_facet);
  LinkedTable result{{std::move(title)}};
  for (const std::string& name : names) result.table.columns.push_back({name});
  for (const Reading& reading : readings) {
    std::vector<Cell> cells;
    for (const std::string& name : names) {
      const std::string_view value = facet_value(reading, name).value_or("");
      const auto number = parse_real(value);
      cells.push_back(number ? Cell(*number, display_size(value)) : Cell(std::string(value)));
    }
    result.add_row(std::move(cells), {reading.origin});
  }
  return result;
}

void note_stand_ins(SeriesChart& chart) {
  chart.stand_in = stand_in_notice(refs_to(chart.readings));
  if (!chart.stand_in.empty()) chart.findings.insert(chart.findings.begin(), chart.stand_in);
}

}  // namespace ks
