#include "engine/analysis/impact/impact.h"

#include <gmock/gmock.h>

#include "engine/analysis/impact/impact_findings.h"
#include "engine/analysis/impact/impact_summary.h"
#include "tests/support/failures.h"
#include "tests/support/results.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

TEST(Impact, QuartilesInterpolateAsNumpyDoes) {
  const Impact impact = analyse_impact(small_offset_study());
  EXPECT_EQ(impact.query.axis, "OffsetT");
  EXPECT_EQ(impact.query.baseline, "I32");
  ASSERT_EQ(impact.rows.size(), 1U);
  ASSERT_EQ(impact.rows[0].groups.size(), 2U);
  const ImpactGroup& wide = impact.rows[0].groups[1];
  EXPECT_EQ(wide.value, "I64");
  EXPECT_DOUBLE_EQ(wide.box.min, 1.1);
  EXPECT_DOUBLE_EQ(wide.box.q1, 1.175);
  EXPECT_DOUBLE_EQ(wide.box.median, 1.25);
  EXPECT_DOUBLE_EQ(wide.box.q3, 1.475);
  EXPECT_DOUBLE_EQ(wide.box.max, 2);
}

TEST(Impact, AnOutlierNamesItsConfiguration) {
  const Dataset data = small_offset_study();
  const Table outliers = outliers_table(analyse_impact(data), data, 10).table;
  ASSERT_EQ(outliers.rows.size(), 1U);
  EXPECT_EQ(outliers.rows[0].back().text, "T=I32 Elements=2^20");
}

TEST(Impact, NeverDividesAcrossDevicesOrSides) {
  Dataset data = small_offset_study();
  data.measurements[0].device = "Another";
  data.measurements[3].build = cmp_label;
  EXPECT_EQ(analyse_impact(data).point_count(), 4U);
}

TEST(Impact, PairedRoundsCancelDrift) {
  Dataset data{.measurements = {timed("a", {{"OffsetT", "I32"}}, 2), timed("a", {{"OffsetT", "I64"}}, 3)}};
  data.measurements[0].rounds_s = {1, 2, 10};
  data.measurements[1].rounds_s = {1.1, 3, 11};
  const ImpactPoint point = analyse_impact(data).rows[0].groups[0].points[0];
  EXPECT_DOUBLE_EQ(point.ratio, 1.1);
  EXPECT_EQ(point.paired_rounds, 3U);
}

TEST(Impact, RoundsOfOtherAxesWereNotInterleavedAndAreNotPaired) {
  Dataset data{.measurements = {timed("a", {{"T", "I8"}}, 2), timed("a", {{"T", "I16"}}, 3)}};
  data.measurements[0].rounds_s = {1, 2, 10};
  data.measurements[1].rounds_s = {1.1, 3, 11};
  EXPECT_DOUBLE_EQ(analyse_impact(data).rows[0].groups[0].points[0].ratio, 1.5);
}

TEST(Impact, TakesAnyAxisBaselineAndSplitInAnySpelling) {
  const Impact impact = analyse_impact(small_offset_study(), {"elements{io}", "2^20", "t"});
  ASSERT_EQ(impact.rows.size(), 2U);
  EXPECT_EQ(impact.rows[0].split_value, "I8");
  EXPECT_EQ(impact.rows[1].split_value, "I32");
  EXPECT_DOUBLE_EQ(impact.rows[1].groups[0].box.max, 0.25);
  EXPECT_DOUBLE_EQ(impact.rows[1].groups[0].box.min, 1.3 / 8);
}

TEST(Impact, DevicesCanBeComparedLikeAnAxis) {
  Dataset data{.measurements = {timed("a", {}, 2), timed("a", {}, 5)}};
  data.measurements[1].device = "Slower";
  EXPECT_DOUBLE_EQ(analyse_impact(data, {"Device"}).rows.at(0).groups[0].box.median, 2.5);
}

TEST(Impact, AnUnknownChoiceListsTheValidOnes) {
  const auto error_for = [](const ImpactQuery& query) {
    return message_thrown_by([&] { analyse_impact(small_offset_study(), query); });
  };
  EXPECT_THAT(error_for({"Size"}), HasSubstr("T, OffsetT and Elements"));
  EXPECT_THAT(error_for({"", "U64"}), HasSubstr("I32, U32 and I64"));
  EXPECT_THAT(error_for({"", "", "OffsetT"}), HasSubstr("split by another"));
}

TEST(Impact, AFilterOnTheAxisKeepsTheBaseline) {
  const Impact impact = analyse_impact(small_offset_study(), {}, Filter("OffsetT=I64 T=I8"));
  ASSERT_EQ(impact.point_count(), 2U);
  EXPECT_DOUBLE_EQ(impact.rows[0].groups[0].box.median, 1.15);
}

TEST(Impact, AConvertedTypeGivesItsReasonAndNoRatioEvenWithATime) {
  Dataset data{.measurements = {timed("a", {{"OffsetT", "I32"}}, 2), timed("a", {{"OffsetT", "I64"}}, 2)}};
  data.measurements[1].outcome = Outcome::converted;
  data.measurements[1].note = "runs as U64\nand more";
  const ImpactGroup group = analyse_impact(data).rows[0].groups[0];
  EXPECT_TRUE(group.points.empty());
  EXPECT_EQ(group.absence, "converted by the library: runs as U64");
}

TEST(Impact, AWrongOrZeroBaselineGivesNoRatio) {
  Dataset data = small_offset_study();
  data.measurements[0].verified = false;
  data.measurements[3].time_s = 0;
  EXPECT_EQ(analyse_impact(data).point_count(), 4U);
  EXPECT_THAT(impact_caption(analyse_impact(data)), HasSubstr("2 ratios with a wrong or crashed result"));
}

TEST(Impact, RepeatedConfigurationsPairOffInOrder) {
  const Dataset data{
      .measurements = {timed("a", {{"OffsetT", "I32"}}, 1), timed("a", {{"OffsetT", "I64"}}, 2),
                       timed("a", {{"OffsetT", "I32"}}, 10), timed("a", {{"OffsetT", "I64"}}, 20)}};
  const BoxSummary box = analyse_impact(data).rows[0].groups[0].box;
  EXPECT_EQ(box.min, 2);
  EXPECT_EQ(box.max, 2);
}

TEST(Impact, FindingsGiveTheMedianAndTheWorstCase) {
  EXPECT_THAT(impact_findings(analyse_impact(small_offset_study()), {}),
              testing::ElementsAre(
                  AllOf(HasSubstr("+25.0% for scan"), HasSubstr("2×, for scan at T=I32 Elements=2^20")),
                  HasSubstr("U32 against I32: the median time is within 1%")));
}

TEST(Impact, FindingsLeadWithTheOtherWidthAndThenWithTheLargestChange) {
  const auto leading_words = [](const std::string& axis) {
    const Dataset data{.measurements = {timed("a", {{axis, "I32"}}, 10), timed("a", {{axis, "U32"}}, 5),
                                        timed("a", {{axis, "I64"}}, 11), timed("a", {{axis, "U64"}}, 12)}};
    std::string words;
    for (const std::string& finding : impact_findings(analyse_impact(data), {}))
      words += finding.substr(0, 4);
    return words;
  };
  EXPECT_EQ(leading_words("OffsetT"), "U64 I64 U32 ");
  EXPECT_EQ(leading_words("T"), "U32 U64 I64 ");
}

TEST(Impact, BenchmarksLeftOutOfAFindingDoNotShareTheLastFigure) {
  Dataset data;
  for (int i = 1; i <= 7; ++i) {
    data.measurements.push_back(timed("b" + std::to_string(i), {{"OffsetT", "I32"}}, 10));
    data.measurements.push_back(timed("b" + std::to_string(i), {{"OffsetT", "I64"}}, 10 + i));
  }
  EXPECT_THAT(impact_findings(analyse_impact(data), {}),
              testing::ElementsAre(HasSubstr("+40.0% for b4 and off by less for 3 more.")));
}

TEST(Impact, FindingsLeadWithTheBenchmarkThatGaveWrongOutput) {
  Dataset data = small_offset_study();
  data.measurements[2].outcome = Outcome::wrong;
  EXPECT_THAT(impact_findings(analyse_impact(data), analyse_correctness(data, "OffsetT")).front(),
              HasSubstr("Wrong output came from scan."));
}

TEST(Impact, TheTitleSaysWhenTheDeviceIsACpu) {
  Dataset data = small_offset_study();
  for (Measurement& m : data.measurements) m.backend = BackendKind::host;
  EXPECT_THAT(impact_title(analyse_impact(data)), HasSubstr("on the CPU (Test device)"));
}

TEST(Impact, AnImportKeepsItsOrderAndARunIsSortedByName) {
  Dataset data{.measurements = {timed("b", {{"OffsetT", "I32"}}, 1), timed("b", {{"OffsetT", "I64"}}, 2),
                                timed("a", {{"OffsetT", "I32"}}, 1), timed("a", {{"OffsetT", "I64"}}, 2)}};
  EXPECT_EQ(analyse_impact(data).rows[0].benchmark, "b");
  for (Measurement& m : data.measurements) m.backend = BackendKind::cuda;
  EXPECT_EQ(analyse_impact(data).rows[0].benchmark, "a");
  EXPECT_EQ(analyse_correctness(data, "OffsetT").rows[0].benchmark, "a");
}

TEST(Correctness, CountsEachOutcomeAndTheLargestSizeVerified) {
  const auto result = [](const char* offset, const char* elements, Outcome outcome,
                         std::optional<bool> verified = {}) {
    return Measurement{.benchmark = "scan",
                       .axes = {{"OffsetT", offset}, {"Elements", elements}},
                       .outcome = outcome,
                       .note = "why",
                       .verified = verified};
  };
  const Dataset data{
      .measurements = {
          result("I32", "65536", Outcome::measured, true), result("I32", "4294968296", Outcome::does_not_fit),
          result("U32", "65536", Outcome::refused), result("I64", "4294968296", Outcome::measured, true),
          result("I64", "65536", Outcome::measured, true), result("U64", "65536", Outcome::measured, true),
          result("U64", "4294968296", Outcome::wrong, false)}};
  const Correctness correctness = analyse_correctness(data, "OffsetT");
  EXPECT_EQ(to_csv(correctness_table(correctness).table),
            "Benchmark,I32,U32,I64,U64\n"
            "scan,\"1 passed, up to 2^16; 1 does not fit the type\",refused by the library,"
            "\"2 passed, up to 2^32+1000\",\"1 wrong; 1 passed, up to 2^16\"\n");
  EXPECT_EQ(reasons_table(correctness).table.rows.size(), 3U);
}

TEST(Correctness, ImportedTimesAreNeverCalledPassed) {
  const Correctness correctness = analyse_correctness(small_offset_study(), "OffsetT");
  EXPECT_FALSE(correctness.says_anything());
  EXPECT_EQ(correctness.rows[0].cells[0].summary(), "not checked");
}

}  // namespace
}  // namespace ks::test
