// Finds devices through the vendors' libraries, which are loaded only if they are there.
#pragma once

#include <string>

#include "engine/protocol/messages.h"

namespace ks {

/// GPUs first. Of one back end, or else of all.
protocol::Devices probe_devices(std::optional<BackendKind> backend);

}  // namespace ks
