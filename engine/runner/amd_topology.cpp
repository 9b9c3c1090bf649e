#include "engine/runner/amd_topology.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

#include "engine/base/environment.h"
#include "engine/base/text.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

struct AmdGpu {
  std::string name;
  std::string architecture;
  /// As ROCR_VISIBLE_DEVICES takes it.
  std::string uuid;
};

/// Empty for a node of another job, whose file cannot be read.
std::map<std::string, std::uint64_t> node_properties(const fs::path& node) {
  std::map<std::string, std::uint64_t> properties;
  std::ifstream file(node / "properties");
  for (std::string name; file >> name;) file >> properties[name];
  return properties;
}

/// 90010 is gfx90a. The runtime takes every GPU for the one that HSA_OVERRIDE_GFX_VERSION names.
std::string gfx_name(std::uint64_t version) {
  const std::string chosen = environment_value("HSA_OVERRIDE_GFX_VERSION").value_or("");
  if (const auto parts = split(chosen, '.'); parts.size() == 3) {
    version = 0;
    for (const auto part : parts) version = 100 * version + parse_integer(part).value_or(0);
  }
  return fmt::format("gfx{}{:x}{:x}", version / 10000, version / 100 % 100, version % 100);
}

std::vector<AmdGpu> accessible_gpus(const fs::path& root) {
  std::map<std::int64_t, fs::path> nodes;
  std::error_code none;
  for (const auto& node : fs::directory_iterator(root / "sys/class/kfd/kfd/topology/nodes", none))
    nodes.emplace(parse_integer(node.path().filename().string()).value_or(-1), node);
  std::vector<AmdGpu> gpus;
  for (const auto& entry : nodes) {
    auto properties = node_properties(entry.second);
    const std::string render_node = fmt::format("renderD{}", properties["drm_render_minor"]);
    if (properties["simd_count"] == 0 || ::access((root / "dev/dri" / render_node).c_str(), R_OK | W_OK) != 0)
      continue;
    AmdGpu gpu{
        {}, gfx_name(properties["gfx_target_version"]), fmt::format("GPU-{:016x}", properties["unique_id"])};
    std::getline(std::ifstream(root / "sys/class/drm" / render_node / "device/product_name"), gpu.name);
    if (trim(gpu.name).empty()) gpu.name = "AMD " + gpu.architecture;
    gpus.push_back(std::move(gpu));
  }
  return gpus;
}

/// The list ends at its first entry that names no GPU.
std::vector<AmdGpu> visible_gpus(const std::vector<AmdGpu>& gpus, std::string_view list) {
  std::vector<AmdGpu> visible;
  for (const auto item : split(list, ',')) {
    const auto named = std::ranges::find_if(gpus, [&](const AmdGpu& gpu) {
      return parse_integer(trim(item)) == &gpu - gpus.data() ||
             (item.starts_with("GPU-") && gpu.uuid.starts_with(trim(item)));
    });
    if (named == gpus.end()) break;
    visible.push_back(*named);
  }
  return visible;
}

}  // namespace

std::vector<protocol::DeviceEntry> amd_devices(const fs::path& root) {
  if (::access((root / "dev/kfd").c_str(), R_OK | W_OK) != 0) {
    throw Error(ErrorKind::unavailable,
                errno == ENOENT
                    ? "no AMD GPU was found (the amdgpu driver's /dev/kfd does not exist)"
                    : "no access to the AMD GPU: join the group that owns /dev/kfd, usually 'render'");
  }
  auto gpus = accessible_gpus(root);
  // HIP chooses among those that ROCr lets it see.
  const auto for_hip = environment_value("HIP_VISIBLE_DEVICES");
  for (const auto& list : {environment_value("ROCR_VISIBLE_DEVICES"),
                           for_hip ? for_hip : environment_value("CUDA_VISIBLE_DEVICES")}) {
    if (list) gpus = visible_gpus(gpus, *list);
  }
  if (gpus.empty()) {
    throw Error(ErrorKind::unavailable,
                "no AMD GPU is open to this process. Check rocminfo, /dev/dri, ROCR_VISIBLE_DEVICES and "
                "HIP_VISIBLE_DEVICES");
  }
  // Code for all of them runs on whichever a number turns out to mean.
  std::set<std::string> architectures;
  for (const AmdGpu& gpu : gpus) architectures.insert(gpu.architecture);
  std::vector<protocol::DeviceEntry> devices;
  devices.reserve(gpus.size());
  for (const AmdGpu& gpu : gpus)
    devices.push_back({BackendKind::hip, static_cast<int>(devices.size()), gpu.name,
                       join({architectures.begin(), architectures.end()}, ",")});
  return devices;
}

}  // namespace ks
