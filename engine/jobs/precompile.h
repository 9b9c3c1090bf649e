// Fills the module cache ahead of a run, on a machine that need not have the GPU.
#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "engine/model/dataset.h"
#include "engine/plan/run_request.h"

namespace ks {

/// Compiles the back end and all that the request would run. `report` gets a line for each module, with
/// the compiler's message if it failed, on the calling thread. `code`, unless null, gets the builds and all
/// their kernels. Returns whether all compiled.
bool precompile(const RunRequest& request, const std::function<void(const std::string&)>& report,
                const std::stop_token& stop, Dataset* code = nullptr);

}  // namespace ks
