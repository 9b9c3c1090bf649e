#include <gmock/gmock.h>

#include "engine/analysis/compare/comparison_table.h"
#include "engine/analysis/compare/findings.h"
#include "engine/analysis/compare/heat_map.h"
#include "engine/analysis/impact/impact.h"
#include "tests/support/doubtful_runs.h"

namespace ks::test {
namespace {

TEST(SeveralBuilds, EveryRowNamesItsBuildEvenWhereTheFilterLeavesOne) {
  const Comparison comparison = compare_sides(three_builds(), {}, Filter("Build!=tuned N=1000"));
  ASSERT_EQ(comparison.rows.size(), 1U);
  EXPECT_EQ(comparison.rows[0].label(), "scan N=1000 (naive)");
  EXPECT_THAT(to_csv(comparison_table(by_importance(comparison), TableDetail::brief)),
              testing::AllOf(testing::StartsWith("Benchmark,Build,N,"),
                             testing::HasSubstr("scan,naive,1000,slower")));
}

TEST(SeveralBuilds, TwoSidesNeedNoBuildColumn) {
  const Comparison comparison = compare_sides(slower_when_large());
  EXPECT_THAT(to_csv(comparison_table(by_importance(comparison), TableDetail::brief)),
              testing::StartsWith("Benchmark,T,Elements,"));
  EXPECT_THAT(build_summaries(comparison), testing::IsEmpty());
}

TEST(SeveralBuilds, EachHasItsOwnSummaryAndItsOwnLineOfTheHeatMap) {
  const Comparison comparison = compare_sides(three_builds());
  EXPECT_THAT(build_summaries(comparison), testing::ElementsAre("Build tuned: 4 faster (up to -10.00%).",
                                                                "Build naive: 4 slower (up to +20.00%)."));
  const HeatMap map = heat_map(comparison);
  EXPECT_THAT(map.y.labels, testing::ElementsAre("tuned", "naive"));
  EXPECT_NEAR(map.at(0, 1).mean_change, 0.2, 1e-9);
  EXPECT_EQ(heat_map(comparison, "side").x.name, "Build");
}

TEST(SeveralBuilds, BuildAndSideAreOneFacetWhoseBaselineIsTheRuns) {
  Dataset data = three_builds();
  std::ranges::reverse(data.measurements);
  const Impact impact = analyse_impact(data, {.axis = "Side"});
  EXPECT_EQ(impact.query.axis, "Build");
  EXPECT_EQ(impact.query.baseline, "base");
  EXPECT_NEAR(impact.rows.at(0).groups.at(0).box.median, 1.2, 1e-9);
  for (const char* name : {"Side", "Build"})
    EXPECT_EQ(analyse_impact(slower_when_large(), {.axis = "T", .split = name}).query.split, "Side");
}

}  // namespace
}  // namespace ks::test
