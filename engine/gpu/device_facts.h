// Asks the CUDA or HIP runtime what a device is and what it can do at best.
#pragma once

#include <kernelscope/platform.h>

#include "amd_limits.h"
#include "backend.h"

#if KS_CUDA
#define KS_DEVICE_ATTRIBUTE(cuda_name, hip_name) cudaDevAttr##cuda_name
#else
#define KS_DEVICE_ATTRIBUTE(cuda_name, hip_name) hipDeviceAttribute##hip_name
#endif

namespace ks {

#if KS_CUDA
using DeviceProperties = cudaDeviceProp;

inline int fp32_lanes_per_unit(const DeviceProperties& device) {
  const int version = device.major * 10 + device.minor;
  return version == 60 || (version >= 70 && version <= 80) ? 64 : 128;
}

/// As nvbench defines the peak.
inline int transfers_per_clock(const DeviceProperties&) {
  return 2;
}

inline std::string version_text(int version) {
  return "CUDA " + std::to_string(version / 1000) + "." + std::to_string(version / 10 % 100);
}
#else
using DeviceProperties = hipDeviceProp_t;

inline int fp32_lanes_per_unit(const DeviceProperties& device) {
  return amd_fp32_lanes_per_unit(device.gcnArchName);
}

inline int transfers_per_clock(const DeviceProperties& device) {
  return amd_transfers_per_clock(device.gcnArchName);
}

inline std::string version_text(int version) {
  return "HIP " + std::to_string(version);
}
#endif

inline DeviceProperties device_properties(int device) {
  DeviceProperties properties{};
  require(KS_GPU(GetDeviceProperties)(&properties, device));
  return properties;
}

inline BackendFacts query_device(int device, const DeviceProperties& properties) {
  const auto attribute = [&](auto which) {
    int value = 0;
    require(KS_GPU(DeviceGetAttribute)(&value, which, device));
    return value;
  };
  const int memory_khz = attribute(KS_DEVICE_ATTRIBUTE(MemoryClockRate, MemoryClockRate));
  const int core_khz = attribute(KS_DEVICE_ATTRIBUTE(ClockRate, ClockRate));

  BackendFacts facts;
  facts.device_name = properties.name;
#if KS_HIP
  if (facts.device_name.empty()) facts.device_name = properties.gcnArchName;
#endif
  std::array<char, 32> bus_id{};
  require(KS_GPU(DeviceGetPCIBusId)(bus_id.data(), bus_id.size(), device));
  facts.pci_bus_id = bus_id.data();
  facts.peak_bytes_per_s =
      transfers_per_clock(properties) * (memory_khz * 1e3) * properties.memoryBusWidth / 8;
  facts.peak_flops_per_s =
      2.0 * core_khz * 1e3 * properties.multiProcessorCount * fp32_lanes_per_unit(properties);

  int driver = 0;
  int runtime = 0;
  require(KS_GPU(DriverGetVersion)(&driver));
  require(KS_GPU(RuntimeGetVersion)(&runtime));
  facts.provenance = {
      {"GPU", facts.device_name + ", " + std::to_string(properties.multiProcessorCount) +
                  " multiprocessors, " + std::to_string(properties.totalGlobalMem >> 20U) + " MiB, " +
                  std::to_string(properties.l2CacheSize >> 20U) + " MiB L2"},
      {"Peak clocks",
       std::to_string(core_khz / 1000) + " MHz core, " + std::to_string(memory_khz / 1000) + " MHz memory"},
      {"Driver API", version_text(driver)},
      {"Runtime", version_text(runtime)},
  };
  return facts;
}

}  // namespace ks
