// Sorts a chart's points into series, by the facets asked for or by those that tell the most.
#pragma once

#include <string>
#include <vector>

#include "engine/analysis/throughput/series_chart.h"

namespace ks {

struct SeriesGrouping {
  std::vector<Series> series;
  std::vector<std::string> parted_by;
  /// The facets that differ between points of one series at one x.
  std::vector<std::string> pooled;
};

/// Files, devices and sides never share a series. With nothing `asked`, neither do benchmarks, and further
/// axes part the series for as long as they stay few enough to read. `x_name` is never used to part them.
SeriesGrouping group_series(const std::vector<Reading>& readings, const std::vector<ChartPoint>& points,
                            const std::string& x_name, const std::vector<std::string>& asked);

/// One row per point: its benchmark and every axis, followed by the columns that the caller adds.
LinkedTable configurations_table(std::string title, const std::vector<Reading>& readings);

/// Says so where readings are of stand-ins. Call it once the chart has its findings.
void note_stand_ins(SeriesChart& chart);

}  // namespace ks
