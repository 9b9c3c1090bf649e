// One figure for a whole comparison.
#pragma once

#include <string>

#include "engine/analysis/compare/comparison.h"

namespace ks {

/// "Overall time +2.31% (geometric mean).", with a figure for each build where there are several. Empty
/// where no row has a change, where the rows were chosen by their verdict, and for traces, whose summary
/// gives their totals.
std::string overall_change_line(const Comparison& comparison);

}  // namespace ks
