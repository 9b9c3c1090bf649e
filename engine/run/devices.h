// The devices that a runner can measure on.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

namespace ks {

struct RunnableDevice {
  std::string backend;
  int index = 0;
  std::string name;
};

/// GPUs first, then the CPU. Starts a runner behind `via`, which can take seconds.
std::vector<RunnableDevice> list_devices(const std::string& via = {}, const std::stop_token& stop = {});

}  // namespace ks
