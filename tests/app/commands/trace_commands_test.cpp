#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "engine/base/files.h"
#include "tests/support/late_host_trace.h"
#include "tests/support/program.h"

namespace ks::test {
namespace {

class TraceCommands : public testing::Test {
 protected:
  std::string trace(int launches) const {
    const auto path = folder_ / (std::to_string(launches) + ".json");
    write_file(path, late_host_trace(launches));
    return path;
  }

  TemporaryFolder folder_;
};

TEST_F(TraceCommands, TwiceTheLaunchesTripTheGate) {
  const auto result = run_kernelscope({"compare", trace(20), trace(40), "--json", "--fail-on", "slower"});
  EXPECT_EQ(result.status, 1) << result;
  const auto json = nlohmann::json::parse(result.out);
  const auto& row = json.at("rows").at(0);
  EXPECT_EQ(row.at("verdict"), "slower");
  EXPECT_EQ(row.at("cmp_count"), 40);
  EXPECT_EQ(row.at("ref_s"), row.at("cmp_s"));
  EXPECT_NEAR(json.at("totals").at("from_launches_s").get<double>(), 20 * 100e-6, 1e-12);
}

TEST_F(TraceCommands, BreakdownNamesWhatTheHostWasDoing) {
  const auto result = run_kernelscope({"breakdown", trace(3), "--json"});
  ASSERT_EQ(result.status, 0) << result;
  const auto device = nlohmann::json::parse(result.out).at("devices").at(0);
  EXPECT_EQ(device.at("compute_ns"), 300'000);
  EXPECT_EQ(device.at("idle_ns"), 800'000);
  EXPECT_EQ(device.at("longest_gaps").at(0).at("host_work"), "next_batch");
}

TEST_F(TraceCommands, KernelsAreGroupedByOperator) {
  const auto result = run_kernelscope({"kernels", trace(3), "--by", "operator", "--json"});
  ASSERT_EQ(result.status, 0) << result;
  const auto group = nlohmann::json::parse(result.out).at("kernels").at(0);
  EXPECT_EQ(group.at("name"), "aten::mm");
  EXPECT_EQ(group.at("count"), 3);
}

}  // namespace
}  // namespace ks::test
