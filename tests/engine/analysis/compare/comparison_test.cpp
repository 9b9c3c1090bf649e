#include "engine/analysis/compare/comparison.h"

#include <gmock/gmock.h>

#include "engine/analysis/compare/findings.h"
#include "engine/analysis/compare/gate.h"
#include "engine/base/error.h"
#include "tests/support/comparison_builder.h"

namespace ks::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

ComparedRow judged_rounds(double change, int rounds = 21) {
  Dataset data;
  add_round_pair(data, {}, change, rounds);
  return compare_sides(data).rows.at(0);
}

void add_on_device(Dataset& data, const BuildLabel& side, const std::string& device,
                   const std::string& size) {
  data.measurements.push_back(summary_of(side, {{"N", size}}, 1e-3));
  data.measurements.back().device = device;
}

TEST(Comparison, InterleavedRoundsGiveEachOfTheFourVerdicts) {
  EXPECT_EQ(judged_rounds(0.012).status, RowStatus::slower);
  EXPECT_EQ(judged_rounds(-0.012).status, RowStatus::faster);
  EXPECT_EQ(judged_rounds(0.008).status, RowStatus::same);
  EXPECT_EQ(judged_rounds(0.01).reason, "too close to the margin of 1.0% after 21 rounds");
  EXPECT_EQ(judged_rounds(0.5, 3).reason, "too few rounds to bound the change: 3");
}

TEST(Comparison, ARunIsJudgedByItsRecordedMarginUnlessAnotherIsGiven) {
  Dataset data;
  add_round_pair(data, {}, 0.03);
  data.provenance = {{"Margin", "5%,0.5us"}};
  EXPECT_EQ(compare_sides(data).rows[0].status, RowStatus::same);
  EXPECT_EQ(compare_sides(data, Margin{0.02, 0}).rows[0].status, RowStatus::slower);
}

TEST(Comparison, TheChangeOfInterleavedRoundsStaysInsideTheirInterval) {
  Dataset data;
  add_round_pair(data, {}, 0.03);
  data.measurements[1].time_s = 0.9e-3;
  EXPECT_NEAR(compare_sides(data).rows[0].change(), 0.029, 1e-9);
}

TEST(Comparison, AShortKernelGetsTheAbsoluteMargin) {
  Dataset data;
  data.measurements = {summary_of(ref_label, {}, 8e-6), summary_of(cmp_label, {}, 8.3e-6)};
  EXPECT_EQ(compare_sides(data).rows[0].status, RowStatus::same);
  EXPECT_EQ(compare_sides(data, Margin{0.01, 0}).rows[0].status, RowStatus::slower);
}

TEST(Comparison, AFailedSideSaysSoAndGetsNoVerdict) {
  Dataset data;
  for (const char* size : {"1", "2", "3", "4"}) add_round_pair(data, {{"N", size}}, -0.5);
  data.measurements[1].verified = false;
  data.measurements[2].outcome = Outcome::not_compiled;
  data.measurements[2].note = "no such header";
  data.measurements[4].outcome = data.measurements[5].outcome = Outcome::crashed;
  data.measurements[7].outcome = Outcome::skipped;

  const Comparison result = compare_sides(data);
  EXPECT_EQ(result.rows[0].reason, "Cmp gave a wrong result");
  EXPECT_EQ(result.rows[0].cmp.time_s, std::nullopt);
  EXPECT_EQ(result.rows[1].reason, "Ref did not compile: no such header");
  EXPECT_EQ(result.rows[2].reason, "Each side crashed");
  EXPECT_EQ(summary_line(result), "Still undecided after 4 rows: 3 failed, 1 not measured.");
  EXPECT_THAT(gate_failures(result, parse_gate({"slower"})), Contains("3 rows failed"));
}

TEST(Comparison, WithNoNoiseFigureOnlyALargeChangeIsCalled) {
  Dataset data;
  add_summary_pair(data, {{"N", "1"}}, 0.05);
  add_summary_pair(data, {{"N", "2"}}, 0.25);
  for (Measurement& side : data.measurements) side.noise.reset();
  const Comparison result = compare_sides(data);
  EXPECT_THAT(result.rows[0].reason, HasSubstr("no noise figure"));
  EXPECT_EQ(result.rows[1].status, RowStatus::slower);
}

TEST(Comparison, SeparateRunsOnTheCpuMayDriftFurther) {
  Dataset data;
  add_summary_pair(data, {}, 0.08);
  EXPECT_EQ(compare_sides(data).rows[0].status, RowStatus::slower);
  for (Measurement& side : data.measurements) side.backend = BackendKind::host;
  EXPECT_EQ(compare_sides(data).rows[0].status, RowStatus::unsure);
}

TEST(Comparison, AChangeThatWouldCountAloneIsHeldBackAmongManyRowsWhateverTheFilter) {
  Dataset data;
  add_summary_pair(data, {{"N", "0"}}, 0.019);
  EXPECT_EQ(compare_sides(data).rows[0].status, RowStatus::slower);
  for (int i = 1; i < 100; ++i) add_summary_pair(data, {{"N", std::to_string(i)}}, 0);
  const Comparison filtered = compare_sides(data, {}, Filter("N=0"));
  ASSERT_EQ(filtered.rows.size(), 1);
  EXPECT_EQ(filtered.rows[0].reason, "could be chance among 100 rows");
  EXPECT_EQ(filtered.hidden, 99);
}

TEST(Comparison, ATimeOfZeroIsUnsureAndHasNoChange) {
  Dataset data;
  data.measurements = {summary_of(ref_label, {}, 0), summary_of(cmp_label, {}, 1e-6)};
  const ComparedRow row = compare_sides(data).rows.at(0);
  EXPECT_EQ(row.status, RowStatus::unsure);
  EXPECT_FALSE(row.estimate.has_value());
}

TEST(Comparison, DifferentGpusMatchAndAreNamed) {
  Dataset data;
  add_on_device(data, ref_label, "H100", "1");
  add_on_device(data, cmp_label, "B200", "1");
  const Comparison result = compare_sides(data);
  EXPECT_EQ(result.rows.size(), 1);
  EXPECT_THAT(caveats(result), Contains("The devices differ: Ref ran on H100 and Cmp on B200."));
}

TEST(Comparison, AGpuThatBothSidesHaveMatchesOnlyItself) {
  Dataset data;
  for (const char* device : {"A", "B"}) add_on_device(data, ref_label, device, "1");
  for (const char* device : {"B", "A"}) add_on_device(data, cmp_label, device, "1");
  add_on_device(data, ref_label, "A", "2");
  add_on_device(data, cmp_label, "B", "2");
  const Comparison result = compare_sides(data);
  EXPECT_EQ(result.rows[0].device(), "A");
  EXPECT_EQ(summary_line(result), "No change found in 4 rows: 2 same, 1 only in Ref, 1 only in Cmp.");
}

TEST(Comparison, RepeatedConfigurationsMatchInOrder) {
  Dataset data;
  data.measurements = {summary_of(ref_label, {}, 1), summary_of(ref_label, {}, 2),
                       summary_of(cmp_label, {}, 1), summary_of(cmp_label, {}, 2),
                       summary_of(cmp_label, {}, 3)};
  EXPECT_EQ(summary_line(compare_sides(data)), "No change found in 3 rows: 2 same, 1 only in Cmp.");
}

TEST(Comparison, SidesWithNothingInCommonSayWhatDiffers) {
  const auto mismatch = [](const Axes& ref, const Axes& cmp) {
    Dataset data;
    data.measurements = {summary_of(ref_label, ref, 1), summary_of(cmp_label, cmp, 1)};
    EXPECT_THAT(gate_failures(compare_sides(data), parse_gate({"slower"})), Contains("no rows match"));
    return compare_sides(data).mismatch;
  };
  EXPECT_EQ(mismatch({{"N", "1"}}, {{"M", "1"}}), "The axes differ: Ref has N; Cmp has M.");
  EXPECT_EQ(mismatch({{"N", "65536"}}, {{"N", "7"}}), "The values of N differ: Ref has 2^16; Cmp has 7.");
}

TEST(Comparison, AnAaRunReportsItsNoiseFloorItsIdenticalCodeAndItsNotes) {
  Dataset data;
  for (const double change : {0.001, -0.002, 0.03})
    add_round_pair(data, {{"N", std::to_string(change)}}, change);
  for (Measurement& side : data.measurements) side.code_digest = "abc";
  // The same kernels may be launched differently, so only one build against itself shows noise alone.
  EXPECT_FALSE(noise_floor(compare_sides(data)).has_value());
  data.builds = {{ref_label, "the default build"}, {cmp_label, "the default build"}};
  data.measurements[5].note = "throttled";

  const Comparison result = compare_sides(data);
  const NoiseFloor floor = noise_floor(result).value_or(NoiseFloor());
  EXPECT_NEAR(floor.median, 0.002, 1e-9);
  EXPECT_NEAR(floor.largest, 0.03, 1e-9);
  EXPECT_EQ(floor.false_alarms, 1);
  EXPECT_THAT(caveats(result), Contains("Both sides' device code is identical in every row."));
  EXPECT_THAT(caveats(result), Contains("Noted on 1 row: Cmp: throttled."));
}

TEST(Comparison, SidesAreNamedFromWhereTheirPathsPart) {
  const Comparison result =
      compare_sides({.builds = {{ref_label, "/home/u/old/cccl"}, {cmp_label, "/home/u/other/cccl"}}});
  EXPECT_EQ(result.ref_name, "old/cccl");
  EXPECT_EQ(result.cmp_name, "other/cccl");
}

}  // namespace
}  // namespace ks::test
