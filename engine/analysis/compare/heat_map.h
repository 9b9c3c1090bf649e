// The changes of a comparison, gathered over two of its axes.
#pragma once

#include <string>
#include <vector>

#include "engine/analysis/compare/comparison.h"

namespace ks {

struct HeatCell {
  /// Positions in Comparison::rows. Empty where nothing was measured at these values.
  std::vector<std::size_t> rows;
  /// The geometric mean, since a median would hide a few much slower rows.
  double mean_change = 0;
  std::size_t slower = 0;
  std::size_t faster = 0;
};

struct HeatAxis {
  /// Empty, with one unnamed value, where the rows differ in fewer than two ways.
  std::string name;
  std::vector<std::string> labels;
};

struct HeatMap {
  /// What may go on either axis.
  std::vector<std::string> choices;
  HeatAxis x;
  HeatAxis y;
  /// Line by line. Empty where there is nothing to map.
  std::vector<HeatCell> cells;

  const HeatCell& at(std::size_t column, std::size_t line) const {
    return cells[line * x.labels.size() + column];
  }
};

/// An axis with more values than this cannot be read, and is not offered.
inline constexpr std::size_t most_heat_values = 64;

/// For a name that is empty or not among the choices, it takes the build where there are several, or else
/// the axis that explains most of the change.
HeatMap heat_map(const Comparison& comparison, std::string_view x = {}, std::string_view y = {});

}  // namespace ks
