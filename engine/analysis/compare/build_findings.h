// What a comparison's builds were made from, and what identical code then means, in words.
#pragma once

#include <string>
#include <vector>

#include "engine/analysis/compare/comparison.h"

namespace ks {

/// Whether the builds are one and the same, as in an A/A run.
bool is_one_build(const Comparison& comparison);

/// What identical device code means for the user's change. Empty where every workload's code differs.
std::string unreached_change(const Comparison& comparison);

/// Identical device code, uncommitted edits, and files that a revision took from the work tree.
std::vector<std::string> build_findings(const Comparison& comparison);

}  // namespace ks
