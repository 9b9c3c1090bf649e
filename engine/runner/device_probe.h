// Finds devices through the vendors' libraries, which are loaded only if they are there.
#pragma once

#include <string>

#include "engine/protocol/messages.h"

namespace ks {

/// GPUs first. `backend` is one back end, or "auto" for all.
protocol::Devices probe_devices(const std::string& backend);

}  // namespace ks
