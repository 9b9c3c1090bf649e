// What an impact analysis found, in sentences.
#pragma once

#include <string>
#include <vector>

#include "engine/analysis/impact/correctness.h"
#include "engine/analysis/impact/impact.h"

namespace ks {

/// What matters most comes first: wrong results, then stand-ins, then the offset types of another width than
/// the baseline, and otherwise the largest change of a median.
std::vector<std::string> impact_findings(const Impact& impact, const Correctness& correctness);

}  // namespace ks
