// Finds the commit that made a workload slower, with several commits in each set of rounds.
#pragma once

#include "engine/jobs/stages/staged_run.h"

namespace ks {

/// Turns the request's two revisions into commit ids. Throws an Error unless the good one is an ancestor of
/// the bad.
void pin_commit_range(RunRequest& request);

/// Each step follows from the results so far, so a stopped bisection goes on where it was.
void bisect_commits(StagedRun& run, const std::stop_token& stop);

}  // namespace ks
