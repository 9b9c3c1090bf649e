// All that the diff view shows, worked out off the GUI thread.
#pragma once

#include <string>
#include <vector>

#include "engine/analysis/compare/comparison.h"
#include "engine/analysis/compare/heat_map.h"
#include "widgets/view/view.h"

namespace ks {

/// Rows are named by their position in `comparison.rows`.
struct DiffContent {
  DiffContent() = default;
  DiffContent(const Dataset& data, const Filter& filter, const ViewSettings& settings, bool is_in_progress);

  /// The rows that have one of these measurements on either side. Builds share their Ref side, so that
  /// counts only where no Cmp side of it is among them.
  std::vector<std::size_t> rows_of(const std::vector<MeasurementId>& measurements) const;
  std::vector<MeasurementId> measurements_of(const std::vector<std::size_t>& rows) const;

  Comparison comparison;
  HeatMap heat;
  /// The rows that have a change, from the largest gain to the largest slowdown.
  std::vector<std::size_t> by_change;

  std::string title;
  std::string summary;
  std::vector<std::string> warnings;
  std::vector<std::string> per_build;
  std::vector<std::string> slower_where;
  std::vector<std::string> faster_where;
  std::vector<std::string> doubts;
  std::string method;
};

}  // namespace ks
