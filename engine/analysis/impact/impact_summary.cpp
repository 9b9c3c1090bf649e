#include "engine/analysis/impact/impact_summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/analysis/tables/cells.h"
#include "engine/analysis/tables/wording.h"
#include "engine/base/text.h"
#include "engine/base/units.h"

namespace ks {
namespace {

Cell impact_ratio_cell(double ratio) {
  return {ratio, fmt::format("{:.4f}", ratio)};
}

Cell impact_time_cell(const Dataset& data, MeasurementId id) {
  return seconds_cell(data.measurements[index_of(id)].time_s);
}

/// The columns that say which group a line of a table is about.
std::vector<Column> impact_key_columns(const Impact& impact, std::initializer_list<Column> rest) {
  std::vector<Column> columns{{"Benchmark"}};
  if (!impact.query.split.empty()) columns.push_back({impact.query.split});
  columns.push_back({impact.query.axis});
  columns.insert(columns.end(), rest);
  return columns;
}

std::vector<Cell> impact_key_cells(const Impact& impact, const ImpactRow& row, const ImpactGroup& group,
                                   std::initializer_list<Cell> rest) {
  std::vector<Cell> cells{row.benchmark};
  if (!impact.query.split.empty()) cells.emplace_back(display_size(row.split_value));
  cells.emplace_back(display_size(group.value));
  cells.insert(cells.end(), rest);
  return cells;
}

std::string left_out_failures(std::size_t count) {
  return fmt::format("Left out: {} with a wrong or crashed result.", count_of(count, "ratio"));
}

}  // namespace

bool is_notable_ratio(double ratio) {
  return std::abs(ratio - 1) > 0.01;
}

std::string impact_row_name(const ImpactRow& row, const Impact& impact) {
  if (row.split_value.empty()) return row.benchmark;
  return fmt::format("{} ({}={})", row.benchmark, impact.query.split, display_size(row.split_value));
}

std::string impact_title(const Impact& impact) {
  const std::string subject = impact.query.axis == offset_axis ? "offset type" : impact.query.axis;
  return fmt::format("Time by {}{}, relative to {}", subject, impact.devices,
                     display_size(impact.query.baseline));
}

std::string impact_caption(const Impact& impact) {
  const std::string over = impact.pooled.empty() ? "" : " of " + list_in_words(impact.pooled, 8);
  std::size_t failures = 0;
  for (const ImpactRow& row : impact.rows) {
    for (const ImpactGroup& group : row.groups) failures += group.failures;
  }
  std::string lead = impact.overlay_note.empty() ? "" : impact.overlay_note + " ";
  if (impact.hidden_rows > 0) {
    lead += fmt::format("The worst {} of {}. ", impact.rows.size(),
                        count_of(impact.rows.size() + impact.hidden_rows, "row"));
  }
  return lead + fmt::format(
                    "{}Each point is one configuration{}. Boxes span the quartiles, and whiskers reach up to "
                    "1.5 box "
                    "widths.",
                    failures == 0 ? "" : "✗ " + left_out_failures(failures) + " ", over);
}

std::string impact_missing_data(const Impact& impact, const Dataset& data, const Filter& filter) {
  if (impact.point_count() > 0) return {};
  if (impact.query.axis.empty()) {
    return data.measurements.empty()
               ? "This view needs benchmark results that differ along one axis, such as the offset type."
               : "This view needs results that differ along one axis, such as the offset type. "
                 "These have no axis of named choices.";
  }
  if (impact.values.size() < 2) {
    return fmt::format("This view needs two values of {}, and the data has only {}.", impact.query.axis,
                       display_size(impact.query.baseline));
  }
  if (impact.rows.empty())
    return fmt::format("No result to compare with {} matches the filter '{}'.",
                       display_size(impact.query.baseline), filter.text());
  const ImpactRow& row = impact.rows.front();
  return fmt::format("No two results differ in {} alone and both have a time. For {} with {}: {}.",
                     impact.query.axis, row.benchmark, display_size(row.groups.front().value),
                     row.groups.front().absence);
}

LinkedTable impact_table(const Impact& impact) {
  LinkedTable result{
      {fmt::format("Ratios to {}", display_size(impact.query.baseline)),
       impact_key_columns(impact,
                          {{"n"}, {"Min"}, {"Q1"}, {"Median"}, {"Q3"}, {"Max"}, {"Largest change at"}})}};
  for (const ImpactRow& row : impact.rows) {
    for (const ImpactGroup& group : row.groups) {
      if (group.points.empty()) continue;
      const BoxSummary& box = group.box;
      const Cell count = count_cell(group.points.size());
      std::vector<Origin> origins;
      for (const ImpactPoint& point : group.points) origins.push_back({point.measurement});
      result.add_row(impact_key_cells(impact, row, group,
                                      {count, impact_ratio_cell(box.min), impact_ratio_cell(box.q1),
                                       impact_ratio_cell(box.median), impact_ratio_cell(box.q3),
                                       impact_ratio_cell(box.max), group.extreme().configuration}),
                     std::move(origins));
    }
  }
  return result;
}

LinkedTable outliers_table(const Impact& impact, const Dataset& data, std::size_t max_rows) {
  struct Outlier {
    const ImpactRow* row;
    const ImpactGroup* group;
    const ImpactPoint* point;
  };
  std::vector<Outlier> outliers;
  for (const ImpactRow& row : impact.rows) {
    for (const ImpactGroup& group : row.groups) {
      for (const ImpactPoint& point : group.points) {
        if (group.box.is_outlier(point.ratio)) outliers.push_back({&row, &group, &point});
      }
    }
  }
  std::ranges::stable_sort(outliers, std::greater(),
                           [](const Outlier& o) { return std::abs(std::log(o.point->ratio)); });
  LinkedTable result{
      {outliers.size() > max_rows ? fmt::format("Outliers ({} of {})", max_rows, outliers.size())
                                  : "Outliers",
       impact_key_columns(impact, {{"Ratio"}, {"Time", "s"}, {"Baseline", "s"}, {"Configuration"}})}};
  outliers.resize(std::min(outliers.size(), max_rows));
  for (const auto& [row, group, point] : outliers) {
    result.add_row(
        impact_key_cells(impact, *row, *group,
                         {impact_ratio_cell(point->ratio), impact_time_cell(data, point->measurement),
                          impact_time_cell(data, point->baseline), point->configuration}),
        {{point->measurement}});
  }
  return result;
}

std::string describe_point(const ImpactPoint& point, const Impact& impact, const Dataset& data) {
  const Measurement& measurement = data.measurements[index_of(point.measurement)];
  std::string text =
      fmt::format("{}\n{} against {} with {}\nRatio {:.4f} ({})", describe_configuration(measurement),
                  impact_time_cell(data, point.measurement).text, impact_time_cell(data, point.baseline).text,
                  display_size(impact.query.baseline), point.ratio, format_change(point.ratio - 1));
  if (point.paired_rounds > 0) text += ", the median of " + count_of(point.paired_rounds, "paired round");
  return measurement.note.empty() ? text : text + "\n" + measurement.note;
}

std::string describe_group(const ImpactRow& row, const ImpactGroup& group, const Impact& impact) {
  const std::string name =
      fmt::format("{} {}={}", impact_row_name(row, impact), impact.query.axis, display_size(group.value));
  if (group.points.empty()) return name + "\n" + group.absence;
  const BoxSummary& box = group.box;
  std::string text = fmt::format("{}\n{}: median {:.4f}, quartiles {:.4f} to {:.4f}, range {:.4f} to {:.4f}",
                                 name, count_of(group.points.size(), "configuration"), box.median, box.q1,
                                 box.q3, box.min, box.max);
  if (group.failures > 0) text += "\n" + left_out_failures(group.failures);
  const std::string& extreme = group.extreme().configuration;
  return extreme.empty() ? text : text + "\nLargest change at " + extreme;
}

}  // namespace ks
