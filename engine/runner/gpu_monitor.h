// Watches an NVIDIA GPU, through NVML, for what makes timings untrustworthy.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/base/shared_library.h"
#include "engine/base/stopwatch.h"
#include "engine/model/dataset.h"

namespace ks {

class GpuMonitor {
 public:
  /// Sees nothing where NVML is missing or does not know the device.
  explicit GpuMonitor(const std::string& pci_bus_id);

  /// Call it right after the device was busy. Asking NVML takes as long as measuring a small
  /// configuration, so an answer stands for a tenth of a second.
  void observe();
  /// How many of the GPU's processes belong to this run.
  void expect_processes(std::size_t count) { own_processes_ = count; }
  /// What stood at any observe() since the last call, such as "throttled by the power cap".
  std::set<std::string> take_disturbances();
  /// The driver's version, and the clock at the last observation.
  std::vector<Fact> facts() const;

 private:
  void ask_driver();

  std::optional<SharedLibrary> library_;
  void* device_ = nullptr;
  std::optional<Stopwatch> since_asked_;
  std::set<std::string> last_answer_;
  std::set<std::string> disturbances_;
  std::size_t own_processes_ = 1;
  unsigned core_megahertz_ = 0;
};

}  // namespace ks
