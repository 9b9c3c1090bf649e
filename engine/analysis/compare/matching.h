// Finds the Cmp measurement that belongs to each Ref measurement.
#pragma once

#include <string>
#include <vector>

#include "engine/model/dataset.h"

namespace ks {

/// One of the two is `none` where a measurement has no partner.
struct Match {
  MeasurementId ref = MeasurementId::none;
  MeasurementId cmp = MeasurementId::none;
  /// The build whose measurement is, or would be, `cmp`.
  const BuildLabel* build = nullptr;
};

/// Partners share their benchmark, axes and device; a device that only one side has may stand in for one
/// that only the other has. Repeats match in order. The result keeps the order of the builds, and
/// within each that of the data.
std::vector<Match> match_sides(const Dataset& data, StageId stage, const std::vector<BuildLabel>& builds);

/// Why no row matches, as a sentence: the benchmarks, the axis names or the axis values differ.
std::string describe_mismatch(const Dataset& data, const BuildLabel& build);

}  // namespace ks
