// The arguments that say what to build, which `run` and `compile` share.
#pragma once

#include "app/commands/frame/command.h"
#include "engine/plan/run_request.h"

namespace ks {

/// Adds WORKLOAD..., -a, --cccl, --ref and --cmp.
void add_build_arguments(Command& command, RunRequest& request);

}  // namespace ks
