// Makes an attempt of each save, and measures it against Ref.
#pragma once

#include "engine/jobs/stages/staged_run.h"

namespace ks {

/// Goes on until it is stopped. Without a Ref in the request, that is the code as the watch first compiled
/// it.
void watch_for_saves(StagedRun& run, const std::stop_token& stop);

}  // namespace ks
