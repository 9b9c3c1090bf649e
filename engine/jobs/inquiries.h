// Asks a runner what it can measure on, and what workloads hold.
#pragma once

#include <stop_token>
#include <string>

#include "engine/plan/run_request.h"
#include "engine/protocol/messages.h"

namespace ks {

/// GPUs first, then the CPU. Starts a runner behind `via`, which can take seconds.
protocol::Devices probe_runner(const std::string& via, const std::stop_token& stop);

/// The benchmarks of the request's workloads, with all their axes. Where only a runner can tell, one is
/// started behind the first prefix, and may have to compile.
std::vector<WorkloadSpec> describe_workloads(RunRequest request, const std::stop_token& stop);

}  // namespace ks
