// Watches an NVIDIA GPU, through NVML, for what makes timings untrustworthy.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/base/shared_library.h"
#include "engine/model/dataset.h"

namespace ks {

class GpuMonitor {
 public:
  /// Sees nothing where NVML is missing or does not know the device.
  explicit GpuMonitor(const std::string& pci_bus_id);

  /// Call it right after the device was busy.
  void observe();
  /// What was observed since the last call, such as "throttled by the power cap".
  std::set<std::string> take_disturbances();
  /// The driver's version, and the clock at the last observation.
  std::vector<Fact> facts() const;

 private:
  std::optional<SharedLibrary> library_;
  void* device_ = nullptr;
  std::set<std::string> disturbances_;
  unsigned core_megahertz_ = 0;
};

}  // namespace ks
