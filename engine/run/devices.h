// The devices that a runner can measure on.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "engine/protocol/messages.h"

namespace ks {

using RunnableDevice = protocol::DeviceEntry;

/// GPUs first, then the CPU. Starts a runner behind `via`, which can take seconds.
std::vector<RunnableDevice> list_devices(const std::string& via = {}, const std::stop_token& stop = {});
/// The same, with the reasons why a back end has none.
protocol::Devices probe_runner(const std::string& via, const std::stop_token& stop);

}  // namespace ks
