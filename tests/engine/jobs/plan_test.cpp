#include "engine/plan/plan.h"

#include <gmock/gmock.h>

#include "engine/base/files.h"
#include "engine/catalog/axis_option.h"
#include "engine/catalog/catalog.h"
#include "tests/support/failures.h"

namespace ks {
namespace {

std::string refusal_of(const RunRequest& request) {
  return test::message_thrown_by([&] { validate(request); });
}

}  // namespace

TEST(AxisOption, NvbenchsSpellingsAreUnderstood) {
  EXPECT_THAT(parse_axis_option("Elements{io}[pow2]=[16:24:4, 30]").values,
              testing::ElementsAre("2^16", "2^20", "2^24", "2^30"));
  EXPECT_EQ(parse_axis_option("Elements{io}[pow2]=[16]").name, "Elements");
  EXPECT_THAT(parse_axis_option("Entropy=[0:0.3:0.1]").values,
              testing::ElementsAre("0", "0.1", "0.2", "0.3"));
  const AxisSpec size{"N", AxisSpec::Kind::integer};
  EXPECT_EQ(parse_axis_value(size, "2^32+1"), "4294967297");
  EXPECT_EQ(parse_axis_value(size, "1e6"), "1000000");
  for (const char* text : {"1.5", "2^63", "2^62+4611686018427387904", "many"})
    EXPECT_FALSE(parse_axis_value(size, text)) << text;
}

TEST(Plan, TheOffsetTypesOfAConfigurationShareItsRoundsAndItsModule) {
  const Plan plan = make_plan({.workloads = {"select_if"}, .backend = BackendKind::cuda});
  // Seven types, in place or not, at four sizes and three entropies.
  EXPECT_EQ(plan.units.size(), 14U);
  EXPECT_EQ(plan.tasks.size(), 168U);
  EXPECT_EQ(plan.measurement_count(), 672U);
  EXPECT_THAT(plan.units[0].variants,
              testing::ElementsAre("I8, I32, false", "I8, U32, false", "I8, I64, false", "I8, U64, false"));
}

TEST(Plan, AValueThatOnlySomeWorkloadsTakeAppliesToThose) {
  const Plan plan =
      make_plan({.workloads = {"copy", "select_if"}, .axes = {"t=c64"}, .backend = BackendKind::host});
  EXPECT_THAT(plan.units, testing::ElementsAre(testing::Field(&protocol::Compile::workload, "copy")));
  EXPECT_THAT(plan.notices, testing::ElementsAre(testing::HasSubstr("select_if")));
}

TEST(Plan, AnUnknownNameListsTheValidOnes) {
  EXPECT_THAT(refusal_of({.workloads = {"scan"}}),
              testing::HasSubstr("exclusive_scan_max, exclusive_scan_sum"));
  EXPECT_THAT(refusal_of({.workloads = {"copy"}, .axes = {"Size=1"}}),
              testing::HasSubstr("Elements, OffsetT, T"));
  EXPECT_THAT(refusal_of({.workloads = {"copy"}, .axes = {"OffsetT=I16"}}),
              testing::HasSubstr("I32, U32, I64, U64"));
  EXPECT_THAT(refusal_of({.workloads = {"copy"}, .axes = {"Elements=[1:90000]"}}),
              testing::HasSubstr("1,000,000 at most"));
}

TEST(Plan, ARevisionIsComparedWithTheWorkTree) {
  const auto parts_of = [](std::size_t side, const std::vector<std::string>& ref,
                           const std::vector<std::string>& cmp) {
    return builds_of({.builds = parse_sides(ref, cmp)}).at(side).parts();
  };
  EXPECT_THAT(parts_of(1, {"git:main"}, {}), testing::ElementsAre("git:"));
  EXPECT_THAT(parts_of(1, {"git:main", "cccl", "flags:-DOLD"}, {"flags:-DNEW"}),
              testing::ElementsAre("git:", "cccl", "flags:-DNEW"));
  EXPECT_THAT(parts_of(1, {"git:main"}, {"cccl-3.2"}), testing::ElementsAre("cccl-3.2"));
  EXPECT_THAT(parts_of(0, {}, {"flags:-DX"}), testing::ElementsAre("flags:"));
}

TEST(Catalog, AHeaderSavedOnWindowsReadsAndABadOneNamesItsLine) {
  const TemporaryFolder folder;
  write_file(folder / "good.cu", "\xEF\xBB\xBF// @axis N integer 2^4 | 3\r\n/// @brief for Doxygen\r\n");
  const AxisSpec axis = describe_workload(find_workload(folder / "good.cu")).axes.at(0);
  EXPECT_THAT(axis.values, testing::ElementsAre("16"));
  EXPECT_THAT(axis.host_values, testing::ElementsAre("3"));

  write_file(folder / "bad.cu", "\n// @axis N integer lots\n");
  EXPECT_THAT(test::message_thrown_by([&] { describe_workload(find_workload(folder / "bad.cu")); }),
              testing::HasSubstr("bad.cu:2: 'lots' does not suit the integer axis N"));
}

TEST(RunRequest, ItSurvivesStorageAndPrintsAsACommand) {
  const RunRequest request{.workloads = {"my kernel.cu"},
                           .axes = {"T=I8"},
                           .via = {"ssh a"},
                           .builds = parse_sides({}, {"flags:-DX=1"}),
                           .max_time_s = 2};
  EXPECT_EQ(decode_run_request(encode(request)), request);
  EXPECT_EQ(decode_run_request(R"({"workloads": ["copy"]})"), RunRequest{.workloads = {"copy"}});
  EXPECT_EQ(decode_run_request(R"({"backend": "auto", "ref": [], "cmp": ["flags:-DX=1"]})"),
            RunRequest{.builds = request.builds});
  EXPECT_EQ(command_line(request),
            "kernelscope run 'my kernel.cu' -a T=I8 --via 'ssh a' --cmp flags:-DX=1 --max-time 2");
}

}  // namespace ks
