#include <gmock/gmock.h>

#include <array>
#include <nlohmann/json.hpp>

#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

constexpr const char* two_offset_types =
    "Benchmark,Device,Device Name,T,OffsetT,Skipped,Samples,GPU Time (sec)\n"
    "scan,0,G,I8,I32,No,9,0.002\nscan,0,G,I8,I64,No,9,0.003\n";

struct KnownImpact {
  std::string value;
  int n;
  std::array<double, 3> min_median_max;
};

void expect_known_impact(const nlohmann::json& group, const KnownImpact& known) {
  SCOPED_TRACE(group["benchmark"].get<std::string>() + " " + known.value);
  EXPECT_EQ(group["value"], known.value);
  EXPECT_EQ(group["n"], known.n);
  EXPECT_NEAR(group["min"].get<double>(), known.min_median_max[0], 5.1e-5);
  EXPECT_NEAR(group["median"].get<double>(), known.min_median_max[1], 5.1e-5);
  EXPECT_NEAR(group["max"].get<double>(), known.min_median_max[2], 5.1e-5);
}

nlohmann::json impact_groups_of(const std::string& sample) {
  return nlohmann::json::parse(run_kernelscope({"impact", sample_path(sample), "--json"}).out)["groups"];
}

TEST(ImpactCommand, GivesTheKnownRatiosOfTheOffsetTypeStudy) {
  KS_SKIP_WITHOUT_SAMPLES();
  const std::array benchmarks{"exclusive_scan_max", "exclusive_scan_sum", "exclusive_scan_by_key",
                              "select_flagged", "select_if"};
  const std::vector<KnownImpact> known{
      {"U32", 32, {0.9480, 0.9999, 1.0513}},  {"I64", 32, {0.9509, 0.9995, 1.0361}},
      {"U64", 32, {0.9393, 0.9996, 1.0504}},  {"U32", 32, {0.9515, 0.9994, 1.0482}},
      {"I64", 32, {0.9616, 0.9996, 1.0564}},  {"U64", 32, {0.9483, 1.0000, 1.0604}},
      {"U32", 159, {0.8929, 1.0004, 1.0635}}, {"I64", 159, {0.9709, 1.0373, 1.3551}},
      {"U64", 159, {0.9634, 1.0378, 1.3484}}, {"U32", 168, {0.9562, 1.0000, 1.0577}},
      {"I64", 168, {0.9015, 1.1015, 1.9105}}, {"U64", 168, {0.8928, 1.1001, 1.9125}},
      {"U32", 32, {0.9569, 0.9932, 1.0604}},  {"I64", 32, {0.9308, 1.1995, 1.8996}},
      {"U64", 32, {0.9534, 1.2098, 1.8996}}};
  const auto groups = impact_groups_of("h100-offset-types.txt");
  ASSERT_EQ(groups.size(), known.size());
  for (std::size_t i = 0; i < known.size(); ++i) {
    EXPECT_EQ(groups[i]["benchmark"], benchmarks.at(i / 3));
    expect_known_impact(groups[i], known[i]);
  }
}

TEST(ImpactCommand, KeepsTheResultTablesOfOnePageApart) {
  KS_SKIP_WITHOUT_SAMPLES();
  const std::vector<KnownImpact> known{{"I64", 40, {0.9688, 1.0028, 1.0727}},
                                       {"U32", 160, {0.8836, 1.0000, 1.0298}},
                                       {"I64", 160, {0.9589, 1.0069, 1.0930}},
                                       {"U64", 160, {0.9553, 1.0072, 1.0925}}};
  const auto groups = impact_groups_of("h100-scan-by-key.txt");
  ASSERT_GE(groups.size(), known.size());
  for (std::size_t i = 0; i < known.size(); ++i)
    expect_known_impact(groups[groups.size() - known.size() + i], known[i]);
}

TEST(ImpactCommand, DividesByTheBaselineAskedFor) {
  const ProgramResult result =
      run_kernelscope({"impact", "-", "--baseline", "i64", "--json"}, {.input = two_offset_types});
  ASSERT_EQ(result.status, 0) << result;
  const auto impact = nlohmann::json::parse(result.out);
  EXPECT_EQ(impact["axis"], "OffsetT");
  EXPECT_EQ(impact["baseline"], "I64");
  expect_known_impact(impact["groups"].at(0), {"I32", 1, {0.6667, 0.6667, 0.6667}});
}

TEST(ImpactCommand, AnUnknownAxisIsBadUsageAndListsTheAxes) {
  const ProgramResult result =
      run_kernelscope({"impact", "-", "--axis", "Size"}, {.input = two_offset_types});
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(result.out, "");
  EXPECT_THAT(result.err, HasSubstr("T and OffsetT"));
}

}  // namespace
}  // namespace ks::test
