#include "engine/runner/device_probe.h"

#include <fmt/format.h>

#include <array>

#include "engine/base/environment.h"
#include "engine/base/shared_library.h"
#include "engine/compile/job_limit.h"
#include "engine/runner/amd_topology.h"
#include "engine/runner/host_backend.h"

namespace ks {
namespace {

using NameBuffer = std::array<char, 256>;

SharedLibrary open_nvidia_driver() {
  try {
    return SharedLibrary("libcuda.so.1");
  } catch (const Error&) {
    throw Error(ErrorKind::unavailable, "no NVIDIA driver is installed (libcuda.so.1 was not found)");
  }
}

std::vector<protocol::DeviceEntry> cuda_devices() {
  const SharedLibrary driver = open_nvidia_driver();
  const auto check = [&](int status) {
    if (status == 0) return;
    const char* text = nullptr;
    driver.function<int(int, const char**)>("cuGetErrorString")(status, &text);
    throw Error(ErrorKind::unavailable,
                fmt::format("the NVIDIA driver says: {}. Check nvidia-smi and CUDA_VISIBLE_DEVICES",
                            text != nullptr ? text : "unknown error"));
  };
  int count = 0;
  check(driver.function<int(unsigned)>("cuInit")(0));
  check(driver.function<int(int*)>("cuDeviceGetCount")(&count));
  std::vector<protocol::DeviceEntry> devices;
  for (int index = 0; index < count; ++index) {
    int device = 0;
    check(driver.function<int(int*, int)>("cuDeviceGet")(&device, index));
    const auto attribute = [&](int which) {
      int value = 0;
      check(driver.function<int(int*, int, int)>("cuDeviceGetAttribute")(&value, which, device));
      return value;
    };
    constexpr int major_version = 75;  // CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, and then _MINOR.
    NameBuffer name{};
    check(driver.function<int(char*, int, int)>("cuDeviceGetName")(name.data(), name.size() - 1, device));
    devices.push_back({BackendKind::cuda, index, name.data(),
                       fmt::format("sm_{}{}", attribute(major_version), attribute(major_version + 1))});
  }
  return devices;
}

std::vector<protocol::DeviceEntry> hip_devices() {
  return amd_devices();
}

std::vector<protocol::DeviceEntry> host_devices() {
  return {{BackendKind::host, 0, host_device_name(), ""}};
}

}  // namespace

protocol::Devices probe_devices(std::optional<BackendKind> backend) {
  protocol::Devices found{host_name(), {}, {}, compile_job_limit()};
  for (const auto& [kind, probe] : {std::pair{BackendKind::cuda, &cuda_devices},
                                    {BackendKind::hip, &hip_devices},
                                    {BackendKind::host, &host_devices}}) {
    if (backend && backend != kind) continue;
    try {
      const auto devices = probe();
      found.devices.insert(found.devices.end(), devices.begin(), devices.end());
    } catch (const Error& error) {
      found.missing.push_back({kind, error.what()});
    }
  }
  return found;
}

}  // namespace ks
