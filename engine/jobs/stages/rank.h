// Races many builds, and measures the leader against its rivals again before it may be named.
#pragma once

#include "engine/jobs/stages/staged_run.h"

namespace ks {

void measure_ranking(StagedRun& run, const std::stop_token& stop);

}  // namespace ks
