#include "engine/analysis/compare/gate.h"

#include <gmock/gmock.h>

#include "engine/analysis/compare/findings.h"
#include "engine/analysis/compare/pairing.h"
#include "engine/base/error.h"
#include "tests/support/comparison_builder.h"

namespace ks::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

/// Six rows that are all `same`.
Dataset passing_comparison() {
  Dataset data;
  for (int size = 1; size <= 6; ++size) add_round_pair(data, {{"N", std::to_string(size)}}, 0);
  return data;
}

std::vector<std::string> slower_gate_failures(const Dataset& data) {
  return gate_failures(compare_sides(data), parse_gate({"slower"}));
}

void take_time_away(Measurement& row, Outcome outcome) {
  row = {.benchmark = row.benchmark,
         .device = row.device,
         .build = row.build,
         .axes = row.axes,
         .outcome = outcome};
}

TEST(Gate, TripsOnlyOnWhatItIsAskedTo) {
  Dataset data;
  add_summary_pair(data, {{"N", "1"}}, -0.2);
  data.measurements.push_back(summary_of(ref_label, {{"N", "2"}}, 1));
  const Comparison result = compare_sides(data);
  EXPECT_THAT(gate_failures(result, parse_gate({"slower", "unsure"})), IsEmpty());
  EXPECT_THAT(gate_failures(result, parse_gate({"Faster,unmatched"})),
              ElementsAre("1 row faster", "1 row only in Ref"));
  EXPECT_THROW(parse_gate({"worse"}), Error);
}

TEST(Gate, AnUnfinishedRunTripsItAndTheHeadlineSaysSo) {
  Dataset data = passing_comparison();
  data.pending = 0;
  EXPECT_THAT(slower_gate_failures(data), IsEmpty());
  EXPECT_THAT(summary_line(compare_sides(data)), StartsWith("No change found"));
  data.pending = 116;
  EXPECT_THAT(slower_gate_failures(data),
              ElementsAre("the run is unfinished: 116 measurements were not made"));
  EXPECT_THAT(summary_line(compare_sides(data)), StartsWith("Unfinished run"));
}

TEST(Gate, EitherOfTwoFilesMayBeUnfinished) {
  const Dataset whole{.measurements = {summary_of({}, {{"N", "1"}}, 1)}, .pending = 0};
  Dataset part = whole;
  part.pending = 3;
  EXPECT_THAT(slower_gate_failures(pair_datasets(whole, whole)), IsEmpty());
  EXPECT_THAT(slower_gate_failures(pair_datasets(part, whole)), ElementsAre(HasSubstr("unfinished")));
  EXPECT_THAT(slower_gate_failures(pair_datasets(whole, part)), ElementsAre(HasSubstr("unfinished")));
}

TEST(Gate, ARowThatOneSideSkipsTripsItButNotOneThatBothSkip) {
  for (const std::size_t side : {0, 1}) {
    Dataset data = passing_comparison();
    take_time_away(data.measurements[side], Outcome::skipped);
    EXPECT_THAT(slower_gate_failures(data), ElementsAre("1 row measured on one side only"));
    EXPECT_THAT(summary_line(compare_sides(data)), HasSubstr("undecided"));
    take_time_away(data.measurements[1 - side], Outcome::skipped);
    EXPECT_THAT(slower_gate_failures(data), IsEmpty());
  }
}

TEST(Gate, ACrashOfARowThatOnlyCmpHasTripsIt) {
  Dataset data = passing_comparison();
  data.measurements.push_back(summary_of(cmp_label, {{"N", "7"}}, 1));
  EXPECT_THAT(slower_gate_failures(data), IsEmpty());
  take_time_away(data.measurements.back(), Outcome::crashed);
  EXPECT_THAT(slower_gate_failures(data), ElementsAre("1 row failed"));
  EXPECT_EQ(compare_sides(data).count_unmatched(Side::cmp), 1);
}

TEST(Gate, ARowWithNoTimeIsEvidenceOnlyIfOnlyChangedClearedIt) {
  Dataset data = passing_comparison();
  for (Measurement& row : data.measurements) {
    take_time_away(row, Outcome::skipped);
    row.code_digest = "abc";
  }
  EXPECT_THAT(slower_gate_failures(data), ElementsAre("no row was measured on both sides"));
  for (Measurement& row : data.measurements) row.is_unchanged = true;
  EXPECT_THAT(slower_gate_failures(data), IsEmpty());
}

TEST(Gate, UnsureRowsAtTwiceTheTimeAreUndecidedAndTripIt) {
  Dataset data = passing_comparison();
  for (const char* size : {"7", "8"}) {
    add_summary_pair(data, {{"N", size}}, 1.0);
    data.measurements.back().noise = 5;
  }
  ASSERT_EQ(compare_sides(data).count(RowStatus::unsure), 2);
  EXPECT_THAT(summary_line(compare_sides(data)), StartsWith("Still undecided"));
  EXPECT_THAT(slower_gate_failures(data), ElementsAre("2 rows unsure but probably slower"));
  EXPECT_THAT(gate_failures(compare_sides(data), parse_gate({"faster"})), IsEmpty());
}

TEST(Gate, ARowWithTooFewRoundsTripsIt) {
  Dataset data = passing_comparison();
  data.measurements[0].rounds_s.resize(3);
  EXPECT_THAT(slower_gate_failures(data), ElementsAre("1 row with no bound on the change"));
}

TEST(Gate, AStandInIsNeverTheSame) {
  Dataset data = passing_comparison();
  data.measurements[1].stand_in = "the public call has other tuning";
  EXPECT_EQ(compare_sides(data).rows[0].status, RowStatus::unsure);
  EXPECT_THAT(slower_gate_failures(data), ElementsAre("1 row not of the library's public call"));
  EXPECT_THAT(caveats(compare_sides(data)), Contains(HasSubstr("the public call has other tuning")));
}

TEST(Gate, BuildsThatTheCompilerNeverReadTripIt) {
  Dataset data = passing_comparison();
  data.builds = {{.label = ref_label, .name = "old", .named_code = NamedCode::unread},
                 {.label = cmp_label, .name = "new", .named_code = NamedCode::unread}};
  EXPECT_THAT(slower_gate_failures(data), ElementsAre("the compiler read no file of old and new"));
  data.builds[1].named_code = NamedCode::read;
  EXPECT_THAT(slower_gate_failures(data), ElementsAre("the compiler read no file of old"));
  data.builds[0].named_code = NamedCode::read;
  EXPECT_THAT(slower_gate_failures(data), IsEmpty());
}

TEST(Gate, EachOfSeveralBuildsIsJudgedAgainstTheChosenBaseline) {
  Dataset data;
  for (const auto& [label, time_s] : {std::pair{"a", 1.0}, {"b", 2.0}, {"c", 1.0}})
    data.measurements.push_back(summary_of({label}, {{"N", "1"}}, time_s));
  data.baseline = {"a"};
  const Comparison against_a = compare_sides(data);
  ASSERT_EQ(against_a.rows.size(), 2);
  EXPECT_EQ(std::pair(against_a.rows[0].build.text, against_a.rows[0].status),
            std::pair(std::string("b"), RowStatus::slower));
  EXPECT_EQ(std::pair(against_a.rows[1].build.text, against_a.rows[1].status),
            std::pair(std::string("c"), RowStatus::same));
  data.baseline = {"b"};
  EXPECT_EQ(compare_sides(data).count(RowStatus::faster), 2);
}

TEST(BuildFindings, IdenticalCodeFromDifferentSourceMeansThatTheChangeIsNotReached) {
  Dataset data = passing_comparison();
  for (Measurement& row : data.measurements) row.code_digest = "abc";
  const Build ref{
      .label = ref_label, .name = "git:main", .checkouts = {{"/r", "1111"}}, .inputs = {{"x.h", "1"}}};
  data.builds = {ref, ref};
  data.builds[1].label = cmp_label;
  data.builds[1].name = "the work tree";
  EXPECT_THAT(caveats(compare_sides(data)), Contains(HasSubstr("no change to measure")));
  data.builds[1].checkouts[0].is_edited = true;
  EXPECT_THAT(caveats(compare_sides(data)), Contains(HasSubstr("this workload does not reach your change")));
  // The host's code may launch the same kernels more often.
  for (double& time_s : data.measurements[1].rounds_s) time_s *= 2;
  EXPECT_THAT(caveats(compare_sides(data)), Not(Contains(HasSubstr("does not reach"))));
}

}  // namespace
}  // namespace ks::test
