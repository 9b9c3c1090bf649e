// What a reader must be told before any figure, in the words that every view, export and command uses.
#pragma once

#include <string>

#include "engine/analysis/selection/facets.h"
#include "engine/model/dataset.h"
#include "engine/model/filter.h"

namespace ks {

/// "Run in progress: 116 measurements are still to be made." It takes the place of unfinished_notice().
std::string progress_notice(const Dataset& data);
/// "Filtered by “scan”." Empty for no filter.
std::string filter_notice(const Filter& filter);
/// Names the benchmarks that have a timed stand-in among these, and the first one's reason. Empty for none.
std::string stand_in_notice(const MeasurementRefs& measurements);

}  // namespace ks
