#include "engine/runner/gpu_monitor.h"

#include <fmt/format.h>

#include <array>

#include "engine/base/error.h"
#include "engine/model/counter_metrics.h"

namespace ks {
namespace {

/// The bits of nvmlClocksThrottleReasons that slow a busy GPU.
constexpr std::array<std::pair<unsigned long long, const char*>, 3> throttle_causes{{
    {0x04, "the power cap"},
    {0x20 | 0x40, "heat"},
    {0x08 | 0x80, "a hardware slowdown"},
}};

constexpr const char* throttle_query = "nvmlDeviceGetCurrentClocksThrottleReasons";
constexpr const char* process_query = "nvmlDeviceGetComputeRunningProcesses_v3";

}  // namespace

GpuMonitor::GpuMonitor(const std::string& pci_bus_id) {
  if (pci_bus_id.empty()) return;
  try {
    const SharedLibrary library("libnvidia-ml.so.1");
    const auto find_device = library.function<int(const char*, void**)>("nvmlDeviceGetHandleByPciBusId_v2");
    if (library.function<int()>("nvmlInit_v2")() != 0 || find_device(pci_bus_id.c_str(), &device_) != 0)
      return;
    library_ = library;
    // An old driver may lack a function, which should show now.
    ask_driver();
  } catch (const Error&) {
    library_.reset();
  }
}

void GpuMonitor::observe() {
  if (!since_asked_ || since_asked_->seconds() > 0.1) {
    ask_driver();
    since_asked_.emplace();
  }
  disturbances_.insert(last_answer_.begin(), last_answer_.end());
}

void GpuMonitor::ask_driver() {
  if (!library_) return;
  last_answer_.clear();
  unsigned long long reasons = 0;
  library_->function<int(void*, unsigned long long*)>(throttle_query)(device_, &reasons);
  constexpr int multiprocessor_clock = 1;
  library_->function<int(void*, int, unsigned*)>("nvmlDeviceGetClockInfo")(device_, multiprocessor_clock,
                                                                           &core_megahertz_);
  for (const auto& [bits, cause] : throttle_causes) {
    if ((reasons & bits) != 0) last_answer_.insert(fmt::format("throttled by {}", cause));
  }
  // With no room for entries, NVML reports how many there are.
  unsigned processes = 0;
  library_->function<int(void*, unsigned*, void*)>(process_query)(device_, &processes, nullptr);
  if (processes > own_processes_) last_answer_.insert(shared_gpu_note);
}

std::set<std::string> GpuMonitor::take_disturbances() {
  return std::exchange(disturbances_, {});
}

std::vector<Fact> GpuMonitor::facts() const {
  if (!library_) return {};
  std::array<char, 80> driver{};
  library_->function<int(char*, unsigned)>("nvmlSystemGetDriverVersion")(driver.data(), driver.size());
  return {{"Driver", driver.data()}, {"Core clock seen", fmt::format("{} MHz", core_megahertz_)}};
}

}  // namespace ks
