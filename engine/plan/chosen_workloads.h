// The workloads that a request names, narrowed by its -a options.
#pragma once

#include <vector>

#include "engine/model/workload.h"
#include "engine/plan/run_request.h"

namespace ks {

/// Each once. Throws an Error for a name that is unknown, or that two files share.
std::vector<WorkloadSource> find_workloads(const RunRequest& request);

/// Each AxisSpec::values is what the run sweeps, and is empty if the axis takes none of the values given.
/// Throws an Error for a name or a value that no workload knows, and for too large a sweep.
std::vector<WorkloadSpec> narrow_axes(const RunRequest& request, std::vector<WorkloadSpec> workloads);

}  // namespace ks
