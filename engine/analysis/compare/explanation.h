// Says which axis values go with a change: "Slower only where Elements ≥ 2^24".
#pragma once

#include <string>
#include <vector>

#include "engine/analysis/compare/comparison.h"

namespace ks {

/// Sentences about the rows with this status, `slower` or `faster`: one for the whole table, or one each for
/// the benchmarks that changed most. None where the pattern could be chance.
std::vector<std::string> explain_changes(const Comparison& comparison, RowStatus status);

}  // namespace ks
