#include "engine/runner/device_probe.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <set>

#include "engine/base/files.h"
#include "engine/base/shared_library.h"
#include "engine/base/text.h"
#include "engine/compile/job_limit.h"
#include "engine/compile/toolchain.h"
#include "engine/runner/host_backend.h"

namespace ks {
namespace {

using NameBuffer = std::array<char, 256>;

SharedLibrary open_first_of(const std::vector<std::string>& names, const std::string& advice) {
  for (const std::string& name : names) {
    try {
      return SharedLibrary(name);
    } catch (const Error&) {
      continue;
    }
  }
  throw Error(ErrorKind::unavailable, advice);
}

std::vector<protocol::DeviceEntry> cuda_devices() {
  const auto driver =
      open_first_of({"libcuda.so.1"}, "no NVIDIA driver is installed (libcuda.so.1 was not found)");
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

/// Of every AMD GPU in the machine, from the kernel driver: hipDeviceProp_t's layout varies by release.
std::string amd_architectures() {
  std::set<std::string> names;
  std::error_code none;
  for (const auto& node : std::filesystem::directory_iterator("/sys/class/kfd/kfd/topology/nodes", none)) {
    const std::string properties = read_file(node.path() / "properties");
    const auto words = split_words(properties);
    for (std::size_t i = 0; i + 1 < words.size(); ++i) {
      const auto version = words[i] == "gfx_target_version" ? parse_integer(words[i + 1]).value_or(0) : 0;
      if (version > 0)
        names.insert(fmt::format("gfx{}{:x}{:x}", version / 10000, version / 100 % 100, version % 100));
    }
  }
  return join({names.begin(), names.end()}, ",");
}

std::vector<protocol::DeviceEntry> hip_devices() {
  if (::access("/dev/kfd", R_OK | W_OK) != 0) {
    throw Error(ErrorKind::unavailable,
                errno == ENOENT
                    ? "no AMD GPU was found (the amdgpu driver's /dev/kfd does not exist)"
                    : "no access to the AMD GPU: join the group that owns /dev/kfd, usually 'render'");
  }
  const auto runtime =
      open_first_of({rocm_folder() / "lib/libamdhip64.so", "libamdhip64.so", "libamdhip64.so.7",
                     "libamdhip64.so.6", "libamdhip64.so.5"},
                    "the HIP runtime (libamdhip64.so) was not found; install ROCm or set ROCM_PATH");
  int count = 0;
  if (const int status = runtime.function<int(int*)>("hipGetDeviceCount")(&count); status != 0) {
    throw Error(ErrorKind::unavailable,
                fmt::format("the HIP runtime says: {}. Check rocminfo and HIP_VISIBLE_DEVICES",
                            runtime.function<const char*(int)>("hipGetErrorString")(status)));
  }
  const std::string architectures = amd_architectures();
  std::vector<protocol::DeviceEntry> devices;
  for (int index = 0; index < count; ++index) {
    NameBuffer name{};
    runtime.function<int(char*, int, int)>("hipDeviceGetName")(name.data(), name.size() - 1, index);
    devices.push_back({BackendKind::hip, index, name[0] != '\0' ? name.data() : "AMD GPU", architectures});
  }
  return devices;
}

std::vector<protocol::DeviceEntry> host_devices() {
  return {{BackendKind::host, 0, host_device_name(), ""}};
}

}  // namespace

protocol::Devices probe_devices(std::optional<BackendKind> backend) {
  NameBuffer host_name{};
  ::gethostname(host_name.data(), host_name.size() - 1);
  protocol::Devices found{host_name.data(), {}, {}, compile_job_limit()};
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
