#include "engine/analysis/compare/pairing.h"

#include <gmock/gmock.h>

#include "engine/analysis/compare/comparison.h"
#include "tests/support/comparison_builder.h"
#include "tests/support/linked_trace.h"
#include "tests/support/trace_builder.h"

namespace ks::test {
namespace {

Dataset file_of_sizes(const std::string& benchmark, const std::vector<std::string>& sizes, double time_s) {
  Dataset data;
  for (const std::string& size : sizes)
    data.measurements.push_back(summary_of(BuildLabel(), {{"N", size}}, time_s, benchmark));
  return data;
}

Dataset trace_of_launches(std::string_view name, Nanoseconds origin, Nanoseconds duration, int count) {
  Dataset data;
  for (int i = 0; i < count; ++i) {
    const Nanoseconds begin = origin + 2 * duration * i;
    add_dispatch(data, name, begin, begin + duration + i % 3);
  }
  return data;
}

TEST(Pairing, KeepsRowsThatHaveNoPartner) {
  const Comparison result = compare_sides(pair_datasets(
      file_of_sizes("a", {"1", "2"}, 1e-3), file_of_sizes("a", {"3", "2", "4"}, 2e-3), {"old", "new"}));
  EXPECT_EQ(result.count(RowStatus::slower), 1);
  EXPECT_EQ(result.count(RowStatus::only_ref), 1);
  EXPECT_EQ(result.count(RowStatus::only_cmp), 2);
  EXPECT_EQ(result.ref_name, "old");
  EXPECT_EQ(result.cmp_name, "new");
}

TEST(Pairing, TwoLoneBenchmarksMatchDespiteTheirNamesAndItSaysSo) {
  const Dataset paired =
      pair_datasets(file_of_sizes("before", {"1"}, 1e-3), file_of_sizes("after", {"1"}, 1e-3));
  ASSERT_EQ(paired.warnings.size(), 1);
  EXPECT_THAT(paired.warnings[0].message, testing::HasSubstr("'before'"));
  EXPECT_EQ(compare_sides(paired).count(RowStatus::same), 1);
}

TEST(Pairing, TwoLoneKernelsWithDifferentNamesDoNotMatch) {
  const Dataset paired =
      pair_datasets(trace_of_launches("sort", 0, 1000, 3), trace_of_launches("scan", 0, 1000, 3));
  EXPECT_THAT(compare_sides(paired).mismatch, testing::HasSubstr("Ref has sort; Cmp has scan"));
}

TEST(Pairing, KernelsThatDifferOnlyLateInTheirNamesGetDifferentLabels) {
  Dataset trace;
  for (const std::string offset : {"int", "long"}) {
    add_dispatch(
        trace,
        "void Scan<FirstLongPolicyName, SecondLongPolicyName, ThirdLongPolicyName, FourthPolicyName, " +
            offset + ">()",
        0, 10);
  }
  const Comparison result = compare_sides(pair_datasets(trace, trace));
  EXPECT_THAT(result.rows.at(0).label(), testing::HasSubstr("int"));
  EXPECT_THAT(result.rows.at(1).label(), testing::HasSubstr("long"));
}

TEST(Pairing, TracesMatchByDemangledNameAndBeginTogether) {
  Dataset ref = trace_of_launches("_Z4scanPi", 5'000'000'000, 100'000, 21);
  add_dispatch(ref, "upload", 5'000'000'000, 5'000'000'100, {.activity = Activity::copy});
  const Dataset paired = pair_datasets(ref, trace_of_launches("scan(int*)", 9'000'000'000, 120'000, 21));

  const Comparison result = compare_sides(paired);
  ASSERT_EQ(result.rows.size(), 1);
  EXPECT_EQ(result.rows[0].status, RowStatus::slower);
  EXPECT_NEAR(result.rows[0].change(), 0.2, 1e-4);
  ASSERT_EQ(paired.dispatches.size(), 43);
  const Dispatch& first_of_cmp = paired.dispatches[22];
  EXPECT_EQ(paired.dispatches[0].begin, first_of_cmp.begin);
  EXPECT_EQ(paired.dispatches[0].measurement, result.rows[0].ref.id);
  EXPECT_EQ(paired.dispatches[21].measurement, MeasurementId::none);
  EXPECT_EQ(first_of_cmp.measurement, result.rows[0].cmp.id);
  EXPECT_EQ(paired.dispatches.lanes[first_of_cmp.lane].device, "Cmp GPU 0");
}

TEST(Pairing, AKernelThatRunsAtSeveralSizesIsComparedLaunchByLaunch) {
  Dataset ref;
  Dataset cmp;
  for (Nanoseconds i = 0; i < 12; ++i) {
    const auto begin = [](Nanoseconds launch) { return launch * 100'000'000; };
    const auto duration = [](Nanoseconds launch) { return Nanoseconds{100'000} << (launch % 6); };
    add_dispatch(ref, "k", begin(i), begin(i) + duration(i));
    // The rows of a file need not be in order of time.
    add_dispatch(cmp, "k", begin(11 - i), begin(11 - i) + duration(11 - i) * 105 / 100);
  }
  EXPECT_EQ(compare_sides(pair_datasets(ref, cmp)).rows.at(0).status, RowStatus::slower);
  add_dispatch(cmp, "k", 0, 500'000);
  EXPECT_EQ(compare_sides(pair_datasets(ref, cmp)).rows.at(0).status, RowStatus::unsure);
}

TEST(Pairing, AKernelWithVeryManyLaunchesKeepsItsMedianAndCountButFewerSamples) {
  const Dataset paired = pair_datasets(trace_of_launches("k", 0, 1000, 9000), {});
  EXPECT_EQ(paired.measurements.at(0).sample_count, 9000);
  EXPECT_EQ(paired.measurements[0].time_s, 1001e-9);
  EXPECT_LT(paired.measurements[0].samples_s.size(), 5000);
}

TEST(Pairing, OfAFileWithSidesTheCmpSideIsTakenAndItsRoundsAreNotPaired) {
  Dataset first;
  add_round_pair(first, {{"N", "1"}}, 0.5);
  add_dispatch(first, "ref's", 0, 10, {.measurement = MeasurementId{0}});
  add_dispatch(first, "cmp's", 10, 20, {.measurement = MeasurementId{1}});
  first.run_request = "{}";
  first.provenance = {{"Margin", "9%"}, {"Driver", "1"}, {"Seed", "1"}};
  Dataset second;
  add_round_pair(second, {{"N", "1"}}, 0.8);
  second.provenance = {{"Driver", "2"}, {"Seed", "1"}};

  const Dataset paired = pair_datasets(first, second);
  const Comparison result = compare_sides(paired);
  ASSERT_EQ(result.rows.size(), 1);
  EXPECT_NEAR(result.rows[0].change(), 0.2, 1e-9);
  EXPECT_EQ(result.rows[0].rounds, 0);
  EXPECT_EQ(paired.warnings.size(), 2);
  EXPECT_EQ(paired.run_request, "");
  ASSERT_EQ(paired.dispatches.size(), 1);
  EXPECT_EQ(paired.dispatches[0].measurement, result.rows[0].ref.id);
  EXPECT_EQ(paired.provenance,
            (std::vector<Fact>{{"Driver (Ref)", "1"}, {"Seed", "1"}, {"Driver (Cmp)", "2"}}));
}

TEST(Pairing, EachSideKeepsItsHostEventsTracksAndKernels) {
  const Dataset data = pair_datasets(linked_trace(70'000), linked_trace(900'000));
  EXPECT_THAT(link_lines(data),
              testing::ElementsAre("Ref host: aten::scan > launch scan > 50 ns > Ref GPU 0: scan",
                                   "Ref host: aten::sort > launch sort > 50 ns > Ref GPU 0: sort",
                                   "Cmp host: aten::scan > launch scan > 50 ns > Cmp GPU 0: scan",
                                   "Cmp host: aten::sort > launch sort > 50 ns > Cmp GPU 0: sort"));
  EXPECT_EQ(data.tracks.at(1).device, "Cmp GPU 0");
  EXPECT_EQ(data.tracks.at(1).points[1].time, 1000);
  EXPECT_EQ(data.kernel_metrics.size(), 4U);
  EXPECT_TRUE(data.kernel_code.contains({ref_label, "scan", "sm_90"}));
  EXPECT_TRUE(data.kernel_code.contains({cmp_label, "scan", "sm_90"}));
}

TEST(Pairing, TheLinksAndKernelMetricsOfADroppedSideGoWithIt) {
  Dataset compared = linked_trace();
  compared.measurements[0].build = ref_label;
  compared.measurements[1].build = cmp_label;
  const Dataset data = pair_datasets(compared, file_of_sizes("a", {"1"}, 1));
  EXPECT_THAT(link_lines(data),
              testing::ElementsAre("Ref host: aten::sort > launch sort > 50 ns > Ref GPU 0: sort"));
  EXPECT_THAT(kernel_metric_lines(data), testing::ElementsAre("sort: sort"));
}

}  // namespace
}  // namespace ks::test
