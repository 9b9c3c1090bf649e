// What one axis costs: ratios of time to a baseline value, with every other axis, device and build matched.
#pragma once

#include <string>
#include <vector>

#include "engine/analysis/selection/facets.h"
#include "engine/model/dataset.h"
#include "engine/model/filter.h"

namespace ks {

/// An empty axis is OffsetT, or else the data's most telling axis. An empty baseline is I32, or else the
/// axis's first value. An empty split is Device or File where a benchmark has several, and else nothing.
struct ImpactQuery {
  std::string axis;
  std::string baseline;
  std::string split;
  /// Otherwise, a split by device or file counts only the configurations that each of them has.
  bool has_all_configurations = false;
};

/// As ImpactQuery::split, it pools even devices and files.
inline constexpr std::string_view no_split = "none";

struct ImpactPoint {
  double ratio = 1;  ///< time(value) / time(baseline).
  MeasurementId measurement = MeasurementId::none;
  MeasurementId baseline = MeasurementId::none;
  /// If not 0, the ratio is the median over this many interleaved rounds, which cancels drift.
  std::size_t paired_rounds = 0;
  std::string configuration;  ///< The other axes that vary within the group, as "T=I8 Elements=2^20".
};

struct BoxSummary {
  double min = 0;
  double q1 = 0;
  double median = 0;
  double q3 = 0;
  double max = 0;
  /// The furthest points within 1.5 box widths of the box.
  double low_whisker = 0;
  double high_whisker = 0;

  bool is_outlier(double ratio) const { return ratio < low_whisker || ratio > high_whisker; }
};

/// One value of the axis within one row.
struct ImpactGroup {
  std::string value;
  std::vector<ImpactPoint> points;  ///< By rising ratio.
  BoxSummary box;                   ///< Only where there are points.
  std::string absence;              ///< Why there are none, such as "refused by the library: ...".
  std::size_t failures = 0;         ///< Ratios left out because either result was wrong or crashed.

  /// The point furthest from no change. Needs a point.
  const ImpactPoint& extreme() const;
};

struct ImpactRow {
  std::string benchmark;
  std::string split_value;  ///< Empty without a split, or where the benchmark lacks that axis.
  std::vector<ImpactGroup> groups;
};

struct Impact {
  ImpactQuery query;                ///< With defaults filled in, and spelled as in the data.
  std::vector<Facet> facets;        ///< The choices for axis and split, whatever the filter.
  std::vector<std::string> values;  ///< All values of the axis, the baseline too, whatever the filter.
  std::vector<ImpactRow> rows;
  std::string devices;              ///< As from on_devices().
  std::vector<std::string> pooled;  ///< The other facets that vary within a group.

  std::string stand_in;  ///< As from stand_in_notice().
  /// What a split by device or file left out, or that its rows hold different configurations. Often empty.
  std::string overlay_note;
  /// Those that keep_worst_rows() dropped.
  std::size_t hidden_rows = 0;

  bool is_overlay() const { return query.split == device_facet || query.split == file_facet; }
  std::size_t point_count() const;
};

/// Throws an Error that lists the valid choices for anything asked for that the data lacks. The filter
/// picks the measurements compared, and never hides their baseline.
Impact analyse_impact(const Dataset& data, const ImpactQuery& query = {}, const Filter& filter = {});
/// Keeps the rows with a wrong result, and then those with the highest median, in that order.
void keep_worst_rows(Impact& impact, std::size_t count);
/// Only throws that Error.
void check_impact_query(const Dataset& data, const ImpactQuery& query);

}  // namespace ks
