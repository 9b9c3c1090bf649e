#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "engine/analysis/compare/findings.h"
#include "engine/analysis/compare/gate.h"
#include "engine/analysis/compare/pairing.h"
#include "engine/analysis/trace_diff/waterfall.h"
#include "tests/support/trace_script.h"

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Comparison compare_scripts(const TraceScript& ref, const TraceScript& cmp, const Filter& filter = {}) {
  return compare_sides(pair_datasets(ref.data, cmp.data), {}, filter);
}

std::vector<std::string> fails_on_slower(const Comparison& comparison) {
  return gate_failures(comparison, parse_gate({"slower"}));
}

KernelChange change_in_row(const Comparison& comparison, std::size_t row) {
  return comparison.rows.at(row).kernel.value_or(KernelChange());
}

TEST(TraceDiff, ManyShortLaunchesMoreAreSlowerThoughTheMedianFalls) {
  const Comparison result = compare_scripts(TraceScript().run("cast", 100'000, {.count = 12, .grid = 64}),
                                            TraceScript()
                                                .run("cast", 100'000, {.count = 12, .grid = 64})
                                                .run("cast", 8'000, {.count = 108, .grid = 2}));
  ASSERT_EQ(result.rows.size(), 1U);
  EXPECT_EQ(result.rows[0].status, RowStatus::slower);
  EXPECT_NEAR(result.rows[0].change(), 0.72, 1e-9);
  EXPECT_EQ(result.rows[0].cmp.time_s, 8e-6);
  EXPECT_EQ(change_in_row(result, 0).cmp.count, 120U);
  EXPECT_NEAR(change_in_row(result, 0).from_launches_s, 864e-6, 1e-12);
  EXPECT_EQ(change_in_row(result, 0).from_speed_s, 0);
}

TEST(TraceDiff, RareLargeLaunchesThatDoubleTripTheGateWithOrWithoutTheirGrid) {
  for (const std::uint32_t large_grid : {512U, 0U}) {
    const auto script = [&](Nanoseconds large) {
      return TraceScript()
          .run("gemm", 20'000, {.count = 24})
          .run("gemm", large, {.count = 6, .grid = large_grid});
    };
    const Comparison result = compare_scripts(script(2'000'000), script(4'000'000));
    EXPECT_EQ(result.rows.at(0).status, RowStatus::slower);
    EXPECT_NEAR(change_in_row(result, 0).from_speed_s, 12e-3, 1e-12);
    EXPECT_THAT(fails_on_slower(result), testing::Contains("1 row slower"));
  }
}

TEST(TraceDiff, ANewKernelTripsTheGateThroughTheTotalUnlessFilteredOut) {
  const TraceScript ref = TraceScript().run("gemm", 100'000, {.count = 10});
  const TraceScript cmp = TraceScript(ref).run("transpose", 20'000, {.count = 10});
  const Comparison result = compare_scripts(ref, cmp);
  EXPECT_THAT(summary_line(result),
              testing::StartsWith("Kernel time rose from 1.00 ms to 1.20 ms (+20.00%, slower). 2 rows"));
  EXPECT_THAT(fails_on_slower(result), ElementsAre("kernel time slower (+20.00%)"));
  EXPECT_THAT(fails_on_slower(compare_scripts(ref, cmp, Filter("gemm"))), IsEmpty());
}

TEST(TraceDiff, TheSameKernelsWithTwiceTheIdleTimeTripTheGate) {
  const auto script = [](Nanoseconds pause) {
    return TraceScript().run("gemm", 100'000, {.count = 10, .pause = pause});
  };
  const Comparison result = compare_scripts(script(0), script(120'000));
  EXPECT_EQ(result.rows.at(0).status, RowStatus::same);
  EXPECT_THAT(fails_on_slower(result), ElementsAre(HasSubstr("elapsed time slower")));
  EXPECT_THAT(summary_line(result), testing::Not(HasSubstr("No change")));
  EXPECT_THAT(fails_on_slower(compare_scripts(script(0), script(10'000))), IsEmpty());
}

TEST(TraceDiff, TracesOfDifferentLengthsAreComparedPerStep) {
  const auto script = [](int steps, int launches) {
    TraceScript trace = TraceScript().run("init", 50'000, {.count = 2});
    for (int i = 0; i < steps; ++i)
      trace.begin_range()
          .run("gemm", 100'000, {.count = launches})
          .end_range("ProfilerStep#" + std::to_string(i));
    return trace;
  };
  const Comparison longer = compare_scripts(script(3, 4), script(9, 4));
  EXPECT_EQ(longer.count(RowStatus::same), 2U);
  EXPECT_THAT(fails_on_slower(longer), IsEmpty());

  const Comparison shorter = compare_scripts(script(9, 4), script(3, 6));
  EXPECT_EQ(shorter.rows.at(0).status, RowStatus::slower);
  EXPECT_NEAR(shorter.rows[0].change(), 0.5, 1e-9);
  EXPECT_THAT(explanations(shorter).at(0), HasSubstr("Ref has 9 steps and Cmp 3"));
}

TEST(TraceDiff, KernelsWhoseNamesDifferMatchByTheInnermostOperatorThatBothHave) {
  const auto script = [](const std::string& vendor, Nanoseconds conv) {
    return TraceScript()
        .run(vendor + "_gemm", 100'000, {.count = 5, .operators = {"aten::linear", "aten::mm"}})
        .run(vendor + "_conv", conv, {.count = 5, .operators = {"aten::conv", "aten::" + vendor + "_conv"}})
        .run("relu", 10'000, {.count = 5, .operators = {"aten::relu"}});
  };
  const Comparison result = compare_scripts(
      script("cudnn", 200'000), script("miopen", 300'000).run("extra", 1000, {.operators = {"aten::t"}}));
  std::vector<std::string> rows;
  rows.reserve(result.rows.size());
  for (const ComparedRow& row : result.rows)
    rows.push_back(row.benchmark + " " + std::string(to_string(row.status)));
  EXPECT_THAT(rows, ElementsAre("aten::conv slower", "extra only in Cmp", "aten::mm same", "relu same"));
}

TEST(TraceDiff, AGraphThatWasRecordedAsOneBlockIsJudgedAsAKernelIs) {
  const auto script = [](Nanoseconds graph) {
    return TraceScript()
        .run("sample", 1000, {.count = 5})
        .run("graph", graph, {.count = 5, .activity = Activity::graph});
  };
  EXPECT_THAT(fails_on_slower(compare_scripts(script(1'000'000), script(1'200'000))),
              testing::Contains("1 row slower"));
}

TEST(TraceDiff, BothWaterfallsAddUpWhateverTheTraces) {
  std::mt19937 random(15);
  const auto script = [&] {
    TraceScript trace;
    for (auto steps = 1 + random() % 4; steps > 0; --steps) {
      trace.begin_range();
      for (int i = 0; i < 12; ++i) {
        trace.run("k" + std::to_string(random() % 9), static_cast<Nanoseconds>(1 + random() % 90'000),
                  {.grid = static_cast<std::uint32_t>(random() % 3),
                   .pause = static_cast<Nanoseconds>(random() % 5000),
                   .activity = i == 7 ? Activity::copy : Activity::kernel});
      }
      trace.end_range("step");
    }
    return trace;
  };
  for (int trial = 0; trial < 50; ++trial) {
    const Comparison result = compare_scripts(script(), script());
    for (const auto& bars : {kernel_waterfall(result, 3), elapsed_waterfall(result)}) {
      double total_s = bars.front().to_s;
      for (const WaterfallBar& bar : bars)
        total_s = std::accumulate(bar.causes.begin(), bar.causes.end(), total_s);
      ASSERT_NEAR(total_s, bars.back().to_s, 1e-9);
    }
  }
}

TEST(TraceDiff, NoisyRunsOfOneProgramRarelyTripTheGate) {
  std::mt19937 random(7);
  std::lognormal_distribution<double> noise(0, 0.05);
  const auto script = [&] {
    TraceScript trace;
    for (int i = 0; i < 400; ++i)
      trace.run("k" + std::to_string(i % 10), std::llround((2000 << i % 10) * noise(random)));
    return trace;
  };
  int tripped = 0;
  for (int trial = 0; trial < 40; ++trial)
    tripped += fails_on_slower(compare_scripts(script(), script())).empty() ? 0 : 1;
  EXPECT_LE(tripped, 2);
}

}  // namespace
}  // namespace ks::test
