// The one stage of a watch, a bisection or a ranking that a Ref/Cmp comparison is about.
#pragma once

#include <string>

#include "engine/model/dataset.h"
#include "engine/model/filter.h"

namespace ks {

/// The latest that ran a build other than its baseline, but for a rematch. A filter such as `Build=attempt-2`
/// chooses an earlier one.
StageId leading_stage(const Dataset& data, const Filter& filter = {});

/// "attempt-4 has no verdict: it does not compile", if a watch's last save is not what its leading stage
/// measured in full. Otherwise empty.
std::string unjudged_attempt(const Dataset& data);

/// Leaves what a run of the leading stage alone would have saved.
void keep_leading_stage(Dataset& data);

}  // namespace ks
