// The devices that a runner can measure on.
#pragma once

#include <stop_token>
#include <string>

#include "engine/protocol/messages.h"

namespace ks {

/// GPUs first, then the CPU. Starts a runner behind `via`, which can take seconds.
protocol::Devices probe_runner(const std::string& via, const std::stop_token& stop);

}  // namespace ks
