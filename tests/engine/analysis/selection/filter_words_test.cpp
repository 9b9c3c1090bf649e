#include <gmock/gmock.h>

#include "engine/analysis/compare/findings.h"
#include "engine/analysis/compare/gate.h"
#include "engine/analysis/selection/filter_remarks.h"
#include "engine/analysis/selection/filtered_dataset.h"
#include "engine/analysis/selection/verdict_filter.h"
#include "tests/support/doubtful_runs.h"

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// scan is 8% slower for I8, select 8% faster for I8, and sort has no axis T.
Dataset three_benchmarks() {
  Dataset data;
  for (const std::string type : {"I8", "I16"}) {
    add_summary_pair(data, {{"T", type}}, type == "I8" ? 0.08 : 0, "scan");
    add_summary_pair(data, {{"T", type}}, type == "I8" ? -0.08 : 0, "select if");
  }
  add_summary_pair(data, {{"N", "100"}}, 0, "sort");
  return data;
}

TEST(FilterWords, KeepTheSameRowsInTheDiffAndAmongTheMeasurements) {
  const Dataset data = three_benchmarks();
  const std::vector<std::pair<const char*, std::size_t>> rows_kept{{"scan,select", 4},
                                                                   {"-scan,select", 1},
                                                                   {"Benchmark=scan,sort", 3},
                                                                   {"Benchmark=\"select if\"", 2},
                                                                   {"Device=\"GPU A\"", 5},
                                                                   {"-T=I8", 3},
                                                                   {"T{ct}=I8", 2},
                                                                   {"-N>=100", 4},
                                                                   {"N<=100", 1},
                                                                   {"N<100", 0},
                                                                   {"slower", 1},
                                                                   {"SLOWER,faster", 2},
                                                                   {"-same", 2},
                                                                   {"Verdict=slower", 1},
                                                                   {"verdict!=same,faster scan", 1},
                                                                   {"Verdict=unsure", 0}};
  for (const auto& [text, rows] : rows_kept) {
    EXPECT_EQ(compare_sides(data, {}, Filter(text)).rows.size(), rows) << text;
    EXPECT_EQ(filtered_dataset(data, with_verdicts(Filter(text), data)).measurements.size(), 2 * rows)
        << text;
  }
}

TEST(FilterWords, AVerdictFollowsTheMarginAndKeepsTheBaselineOfEachBuildThatHasIt) {
  const Dataset data = three_builds();
  const auto kept = [&](const std::optional<Margin>& margin) {
    const Filter filter = with_verdicts(Filter("faster N=1000"), std::make_shared<Dataset>(data), margin);
    std::vector<std::string> builds;
    for (const Measurement& m : filtered_dataset(data, filter).measurements) builds.push_back(m.build.text);
    return builds;
  };
  EXPECT_THAT(kept({}), ElementsAre("base", "tuned"));
  EXPECT_THAT(kept(Margin{0.15}), IsEmpty());
}

TEST(FilterWords, CommasInAKernelsNameAreNoAlternatives) {
  EXPECT_TRUE(Filter("scan,sort").matches_kernel("cub::sort<int,8>"));
  EXPECT_TRUE(Filter("sort<int,8>").matches_kernel("cub::sort<int,8>"));
  EXPECT_FALSE(Filter("sort<int,8>").matches_kernel("cub::sort<int,4>"));
}

TEST(FilterWords, DeviceChoosesAmongTheLanesOfATrace) {
  Dataset data;
  add_dispatch(data, "a", 0, 1);
  add_dispatch(data, "b", 0, 1, {.device = "GPU 1"});
  EXPECT_THAT(filtered_dataset(data, Filter("Device=1")).dispatches.names.values(), ElementsAre("b"));
  EXPECT_THAT(filter_remarks(Filter("Device=1 a"), data), IsEmpty());
  EXPECT_THAT(filter_remarks(Filter("Device=2"), data),
              ElementsAre("“Device=2” matches nothing: Device has GPU 0 and GPU 1."));
}

TEST(FilterWords, EachThatMatchesNothingIsNamedWithWhatThereIs) {
  const Dataset data = three_benchmarks();
  const auto remarks = [&](const char* text) {
    return filter_remarks(with_verdicts(Filter(text), data), data);
  };
  EXPECT_THAT(remarks("scan,sort -T=I16 slower"), IsEmpty());
  EXPECT_THAT(remarks("scan,selct"), ElementsAre("“selct” matches nothing."));
  EXPECT_THAT(remarks("-T=I9"), ElementsAre("“T=I9” matches nothing to leave out: T has I8 and I16."));
  EXPECT_THAT(remarks("Size>1"), ElementsAre(HasSubstr("no such axis, only T, N, Benchmark")));
  EXPECT_THAT(remarks("sort T=I8"), ElementsAre("No result matches all of “sort T=I8”."));
  EXPECT_THAT(filter_remarks(Filter("slower"), small_offset_study()),
              ElementsAre(HasSubstr("a Ref and a Cmp side")));
}

TEST(FilterWords, AMisspelledAlternativeTripsTheGateAndAMisspelledExclusionHidesNothing) {
  const auto failures = [](const char* text) {
    return gate_failures(compare_sides(three_benchmarks(), {}, Filter(text)), parse_gate({"slower"}));
  };
  EXPECT_THAT(failures("select,sort"), IsEmpty());
  EXPECT_THAT(failures("sacn,sort"), ElementsAre("the filter finds no sacn"));
  EXPECT_THAT(failures("T=I16,U8"), ElementsAre("the filter finds no T=U8"));
  EXPECT_THAT(failures("-sacn"), ElementsAre("1 row slower"));
}

TEST(FilterWords, RowsChosenForBeingTheSameAreNoClaimThatNothingChanged) {
  const auto findings = comparison_findings(compare_sides(three_benchmarks(), {}, Filter("same")));
  EXPECT_EQ(findings.at(0), "3 rows (2 more filtered out): 3 same.");
  EXPECT_THAT(findings, testing::Each(testing::Not(HasSubstr("Overall"))));
  EXPECT_THAT(explanations(compare_sides(slower_when_large(), {}, Filter("slower"))), IsEmpty());
}

}  // namespace
}  // namespace ks::test
