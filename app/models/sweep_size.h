// How large a sweep is, worked out from workloads' axes alone: nothing is compiled or started.
#pragma once

#include <string>

#include "engine/plan/run_request.h"

namespace ks {

/// "1,692 configurations on the CPU". Throws an Error that says what is wrong with the request.
std::string describe_sweep(const RunRequest& request);

}  // namespace ks
