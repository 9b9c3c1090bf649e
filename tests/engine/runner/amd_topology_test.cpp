// The trees are made up, with the figures that the amdgpu driver gives for these GPUs.
#include "engine/runner/amd_topology.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "engine/base/files.h"
#include "engine/gpu/amd_limits.h"
#include "tests/support/failures.h"
#include "tests/support/scoped_variable.h"

namespace ks::test {
namespace {

using testing::ElementsAre;

class AmdTopology : public testing::Test {
 protected:
  AmdTopology() {
    put("dev/kfd", "");
    put("sys/class/kfd/kfd/topology/nodes/0/properties",
        "cpu_cores_count 64\nsimd_count 0\ngfx_target_version 0\n");
  }

  void put(const std::string& name, const std::string& text) {
    std::filesystem::create_directories((root / name).parent_path());
    write_file(root / name, text);
  }

  void add_gpu(int node, int version, const std::string& product) {
    put(fmt::format("sys/class/kfd/kfd/topology/nodes/{}/properties", node),
        fmt::format(
            "cpu_cores_count 0\nsimd_count 416\ngfx_target_version {}\ndrm_render_minor {}\nunique_id {}\n",
            version, 127 + node, 0xF000000000000000U + node));
    put(fmt::format("dev/dri/renderD{}", 127 + node), "");
    if (!product.empty())
      put(fmt::format("sys/class/drm/renderD{}/device/product_name", 127 + node), product + "\n");
  }

  std::vector<std::string> devices() const {
    std::vector<std::string> lines;
    for (const auto& device : amd_devices(root.path()))
      lines.push_back(fmt::format("{} {} {}", device.index, device.name, device.architecture));
    return lines;
  }

  const TemporaryFolder root;
  const ScopedVariable no_hip_list{"HIP_VISIBLE_DEVICES", ""};
  const ScopedVariable no_cuda_list{"CUDA_VISIBLE_DEVICES", ""};
};

TEST_F(AmdTopology, AnMi250IsTwoDevicesInTheOrderOfTheirNodes) {
  add_gpu(10, 90010, "MI250 second");
  add_gpu(9, 90010, "MI250 first");
  EXPECT_THAT(devices(), ElementsAre("0 MI250 first gfx90a", "1 MI250 second gfx90a"));
  const ScopedVariable by_uuid("ROCR_VISIBLE_DEVICES", "GPU-f00000000000000a,0");
  const ScopedVariable by_number("HIP_VISIBLE_DEVICES", "0,7,1");
  EXPECT_THAT(devices(), ElementsAre("0 MI250 second gfx90a"));
}

TEST_F(AmdTopology, AJobWithOneOfANodesMi300xsSeesThatOne) {
  for (int node = 1; node <= 3; ++node) add_gpu(node, 90402, fmt::format("MI300X {}", node));
  // Reading a folder fails even for root, as reading another job's node does.
  std::filesystem::remove(root / "sys/class/kfd/kfd/topology/nodes/1/properties");
  std::filesystem::create_directory(root / "sys/class/kfd/kfd/topology/nodes/1/properties");
  std::filesystem::remove(root / "dev/dri/renderD130");
  EXPECT_THAT(devices(), ElementsAre("0 MI300X 2 gfx942"));
}

TEST_F(AmdTopology, AnRdna3CardIsCompiledForWhatTheRuntimeIsToldItIs) {
  add_gpu(1, 110002, "");
  EXPECT_THAT(devices(), ElementsAre("0 AMD gfx1102 gfx1102"));
  const ScopedVariable pretended("HSA_OVERRIDE_GFX_VERSION", "11.0.0");
  EXPECT_THAT(devices(), ElementsAre("0 AMD gfx1100 gfx1100"));
}

TEST_F(AmdTopology, WithNoGpuToUseItSaysWhereToLook) {
  EXPECT_THAT(message_thrown_by([&] { devices(); }), testing::HasSubstr("HIP_VISIBLE_DEVICES"));
}

TEST(AmdLimits, PeaksAreThoseOfTheDataSheets) {
  const auto terabytes_per_s = [](const char* name, double megahertz, double bits) {
    return amd_transfers_per_clock(name) * megahertz * 1e6 * bits / 8 / 1e12;
  };
  EXPECT_NEAR(terabytes_per_s("gfx90a:sramecc+:xnack-", 1600, 4096), 3.2 / 2, 0.05);
  EXPECT_NEAR(terabytes_per_s("gfx942:sramecc+:xnack-", 1300, 8192), 5.3, 0.05);
  EXPECT_EQ(terabytes_per_s("gfx1100", 1249, 384), 0);
}

}  // namespace
}  // namespace ks::test
