// The host back end: the workload really runs, on one CPU core.
#pragma once

#include <memory>
#include <string>

#include "engine/gpu/backend.h"

namespace ks {

/// "CPU: " and the processor's model, so that no result can pass for a GPU's.
std::string host_device_name();

std::unique_ptr<Backend> open_host_backend();

}  // namespace ks
