#include <gmock/gmock.h>

#include "engine/analysis/causes/cause_report.h"
#include "tests/support/cause_builder.h"

namespace ks::test {
namespace {

const CounterSpec& stall_for(std::string_view awaited) {
  return *std::ranges::find_if(kernel_counters, [&](const CounterSpec& counter) {
    return counter.awaited != nullptr && counter.awaited == awaited;
  });
}

/// A kernel that takes a third longer, with these of its counters changed.
Dataset counted_comparison(std::initializer_list<std::pair<CounterSpec, double>> changes,
                           TracedKernel kernel = {}) {
  kernel.duration = 1'200'000;
  Dataset data = traced_comparison(kernel);
  Metrics counters{{&metric_of(dram_read_counter), 1e9},
                   {&metric_of(dram_written_counter), 1e9},
                   {&metric_of(l2_hit_counter), 0.5},
                   {&metric_of(occupancy_counter), 0.9},
                   {&metric_of(executed_counter), 1e7},
                   {&metric_of(bank_conflict_counter), 1e5},
                   {&metric_of(active_cycle_counter), 9e7},
                   {&metric_of(stall_for("barriers")), 1e7},
                   {&metric_of(stall_for("global or local memory")), 1e8}};
  data.kernel_metrics[MeasurementId{0}][kernel.name] = counters;
  counters.set(metric_of(active_cycle_counter), 12e7);
  for (const auto& [counter, value] : changes) counters.set(metric_of(counter), value);
  data.kernel_metrics[MeasurementId{1}][kernel.name] = counters;
  return data;
}

std::string counted_lead(const Dataset& data) {
  const auto causes = explain_rows(data).at(0).causes;
  return causes.empty() ? "none" : std::string(to_string(causes[0].kind)) + ": " + causes[0].text;
}

TEST(CounterCauses, EachLeadsBeforeWhatFollowsFromIt) {
  const std::pair longer_waits{stall_for("barriers"), 6e7};
  EXPECT_EQ(
      counted_lead(counted_comparison({{bank_conflict_counter, 3e7}, {executed_counter, 2e7}, longer_waits})),
      "bank_conflicts: shared memory bank conflicts went from 100,000 to 30,000,000");
  EXPECT_EQ(counted_lead(counted_comparison({{dram_read_counter, 2e9}, {l2_hit_counter, 0.3}, longer_waits})),
            "dram_traffic: DRAM traffic went from 2.00 GB to 3.00 GB");
  EXPECT_EQ(counted_lead(counted_comparison({{l2_hit_counter, 0.3}, longer_waits})),
            "cache_hits: the L2 hit rate went from 50% to 30%");
  EXPECT_EQ(counted_lead(counted_comparison({{occupancy_counter, 0.4}})),
            "occupancy: achieved occupancy went from 90% to 40%");
  EXPECT_EQ(counted_lead(counted_comparison({{executed_counter, 1.4e7}})),
            "instructions: executed instructions went from 10,000,000 to 14,000,000, counted by warp");
  EXPECT_EQ(counted_lead(counted_comparison({longer_waits})),
            "stalls: the wait for barriers went from 1.0 to 6.0 cycles an instruction");
  EXPECT_THAT(counted_lead(counted_comparison({{dram_written_counter, 2e9}}, {.local_bytes = 128})),
              testing::StartsWith("spills"));
}

TEST(CounterCauses, AChangeTooSmallForTheTimeOrForTheBetterIsNone) {
  EXPECT_EQ(counted_lead(counted_comparison({{dram_read_counter, 1.1e9},
                                             {bank_conflict_counter, 9e5},
                                             {l2_hit_counter, 0.9},
                                             {executed_counter, 1.06e7},
                                             {stall_for("barriers"), 1.3e7}})),
            "none");
}

TEST(CounterCauses, ARowWithoutThemSaysHowToGetThem) {
  Dataset data = counted_comparison({});
  const auto mentions = [](const char* text) { return testing::Contains(testing::HasSubstr(text)); };
  EXPECT_THAT(row_findings(explain_rows(data).at(0)), testing::Not(mentions("counters")));
  data.kernel_metrics.clear();
  EXPECT_THAT(row_findings(explain_rows(data).at(0)), mentions("--counters all"));
  data.provenance = {{counter_fact, "none: run as root"}};
  EXPECT_THAT(row_findings(explain_rows(data).at(0)), mentions("hardware counters: run as root."));
}

}  // namespace
}  // namespace ks::test
