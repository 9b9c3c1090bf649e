// The AMD GPUs that this process may use, from the kernel driver. Asking the HIP runtime would start it, and
// rocprofiler-sdk can trace only if it comes first.
#pragma once

#include <filesystem>
#include <vector>

#include "engine/protocol/messages.h"

namespace ks {

/// Numbered as HIP numbers them. Throws an `unavailable` Error that says why there is none. `root` stands for
/// "/", where /dev and /sys are.
std::vector<protocol::DeviceEntry> amd_devices(const std::filesystem::path& root = "/");

}  // namespace ks
