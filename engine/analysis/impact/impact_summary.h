// An impact analysis in titles, tables and tooltips, the same for the window, the command line and reports.
#pragma once

#include <string>

#include "engine/analysis/impact/correctness.h"
#include "engine/analysis/impact/impact.h"
#include "engine/analysis/tables/linked_table.h"

namespace ks {

/// Whether a median is far enough from 1 to be pointed out: by more than 1%.
bool is_notable_ratio(double ratio);

/// "scan", or "scan (T=I8)" with a split.
std::string impact_row_name(const ImpactRow& row, const Impact& impact);
/// "Time by offset type on NVIDIA H100, relative to I32".
std::string impact_title(const Impact& impact);
/// What a point and a box stand for.
std::string impact_caption(const Impact& impact);
/// What the data lacks for any ratio, as a sentence. Empty if there is one.
std::string impact_missing_data(const Impact& impact, const Dataset& data, const Filter& filter);

/// Count, minimum, quartiles, median and maximum of each group that has points.
LinkedTable impact_table(const Impact& impact);
/// The points beyond the whiskers, largest change first.
LinkedTable outliers_table(const Impact& impact, const Dataset& data, std::size_t max_rows);

/// For a tooltip: the exact configuration, both times and the ratio.
std::string describe_point(const ImpactPoint& point, const Impact& impact, const Dataset& data);
std::string describe_group(const ImpactRow& row, const ImpactGroup& group, const Impact& impact);

}  // namespace ks
