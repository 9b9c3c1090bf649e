// How large a sweep is, worked out from workloads' axes alone: nothing is compiled or started.
#pragma once

#include <cstddef>
#include <string>

#include "engine/model/dataset.h"
#include "engine/plan/run_request.h"

namespace ks {

/// "1,692 configurations on the CPU". Throws an Error that says what is wrong with the request.
std::string describe_sweep(const RunRequest& request);
/// The measurements that the data's own request asks for and the data lacks. Throws Error.
std::size_t count_missing(const Dataset& data);

}  // namespace ks
