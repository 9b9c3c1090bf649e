// The workloads that a request names, narrowed by its -a options.
#pragma once

#include <vector>

#include "engine/catalog/catalog.h"
#include "engine/plan/run_request.h"

namespace ks {

/// Each AxisSpec::values is what the run sweeps, and is empty if the axis takes none of the values given.
/// Throws an Error for a name or a value that no workload knows, and for too large a sweep.
std::vector<WorkloadSpec> chosen_workloads(const RunRequest& request);

}  // namespace ks
