// How a bisection ended, in words: one slowdown, none, several, a gradual one, or too little to tell.
#pragma once

#include "engine/jobs/stages/bisect_evidence.h"

namespace ks {

/// For evidence that has no slower row.
Bisection conclude_without_slowdown(const BisectEvidence& evidence);
/// For evidence that ends with the confirmation of the search's suspects.
Bisection conclude_bisection(const BisectEvidence& evidence, const CommitGraph& graph,
                             const SearchState& search);

}  // namespace ks
