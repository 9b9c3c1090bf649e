#include "engine/analysis/breakdown/breakdown.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "engine/analysis/breakdown/breakdown_report.h"
#include "engine/analysis/kernels/kernel_statistics.h"
#include "engine/analysis/timeline/span_report.h"
#include "tests/support/trace_script.h"

namespace ks::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<Nanoseconds> four_parts(const TimeParts& parts) {
  return {parts.compute_ns, parts.communication_ns, parts.memory_ns, parts.idle_ns()};
}

TEST(Breakdown, AgreesWithCountingEachNanosecond) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 100; ++trial) {
    Dataset data;
    std::vector<unsigned> running(330);
    for (int i = 0; i < 12; ++i) {
      const auto kind = random() % 3;
      const auto begin = static_cast<Nanoseconds>(random() % 300);
      const auto end = begin + static_cast<Nanoseconds>(random() % 30);
      add_dispatch(data, kind == 1 ? "ncclDevKernel_AllReduce" : "work", begin, end,
                   {.activity = kind == 2 ? Activity::copy : Activity::kernel});
      for (Nanoseconds time = begin; time < end; ++time) running[time] |= 1U << kind;
    }
    const TimeParts parts = break_down(data).devices.at(0).parts;
    std::vector<Nanoseconds> counted(4);
    Nanoseconds hidden = 0;
    for (Nanoseconds time = parts.span.begin; time < parts.span.end; ++time) {
      ++counted[std::countr_zero(running[time] | 8U)];
      hidden += (running[time] & 3U) == 3 ? 1 : 0;
    }
    ASSERT_EQ(four_parts(parts), counted);
    ASSERT_EQ(parts.hidden_communication_ns, hidden);
  }
}

TEST(Breakdown, AGraphIsBusyTimeAndARangeIsNot) {
  Dataset data;
  add_dispatch(data, "k", 0, 10);
  add_dispatch(data, "CUDA graph 1", 20, 80, {.activity = Activity::graph});
  add_dispatch(data, "all", 0, 500, {.activity = Activity::range});
  EXPECT_THAT(four_parts(break_down(data).devices.at(0).parts), ElementsAre(70, 0, 0, 10));
  EXPECT_EQ(device_use(TimelineIndex(data, {}), data.dispatches, {0, 80}).at(0).busy_ns, 70);
}

TEST(Breakdown, AStallBelongsToItsStepAndIsNamedAfterTheInnermostWork) {
  TraceScript trace;
  trace.begin_range().run("gemm", 1000).end_range("step 1");
  trace.begin_range()
      .begin_range()
      .stall("DataLoader", 50'000)
      .end_range("fetch")
      .run("gemm", 1000)
      .end_range("step 2");
  const Breakdown breakdown = break_down(trace.data);
  const DeviceBreakdown& device = breakdown.devices.at(0);
  ASSERT_EQ(device.steps.size(), 2U);
  EXPECT_THAT(four_parts(device.steps[0].parts), ElementsAre(1000, 0, 0, 0));
  EXPECT_THAT(four_parts(device.steps[1].parts), ElementsAre(1000, 0, 0, 50'000));
  EXPECT_EQ(device.steps[1].parts.host_late_ns, 50'000);
  EXPECT_THAT(
      breakdown_findings(breakdown, trace.data.dispatches),
      Contains(HasSubstr("the host was late: it spent 50.00 µs in DataLoader before it launched gemm")));
}

TEST(Breakdown, AGapAfterTheLaunchIsQueuedAndOneWithNoLaunchHasNoCause) {
  Dataset data;
  add_dispatch(data, "a", 0, 100);
  add_dispatch(data, "b", 1000, 1100, {.queued = 50});
  add_dispatch(data, "c", 1500, 1600);
  const DeviceBreakdown device = break_down(data).devices.at(0);
  EXPECT_EQ(std::pair(device.parts.host_late_ns, device.parts.queued_ns),
            (std::pair<Nanoseconds, Nanoseconds>(0, 900)));
  EXPECT_THAT(describe_cause(data.dispatches, device.longest_gaps.at(0)),
              HasSubstr("b was queued and waiting"));
  EXPECT_EQ(device.longest_gaps.at(1).cause, GapCause::unknown);
}

TEST(Breakdown, TheRankWithTheShortestCollectivesIsTheOneWaitedFor) {
  const auto job = [](Nanoseconds delay) {
    Dataset data;
    for (Nanoseconds i = 0; i < 12; ++i) {
      const Nanoseconds end = 10'000 * (i / 3 + 1);
      add_dispatch(data, "ncclKernel_AllReduce", end - 5000 + (i % 3 == 1 ? delay : 0), end,
                   {.device = fmt::format("rank {} GPU 0", i % 3)});
    }
    return break_down(data).straggler.value_or(Straggler());
  };
  const Straggler late = job(4000);
  EXPECT_EQ(late.device, "rank 1 GPU 0");
  EXPECT_EQ(late.wait_ns, 16'000);
  EXPECT_EQ(job(50).device, "");
}

TEST(KernelsByOperator, TakeTheInnermostOperatorOrElseARangeThatIsNoStep) {
  TraceScript trace;
  trace.begin_range()
      .run("gemm", 300, {.operators = {"aten::linear", "aten::mm"}})
      .run("bias", 100, {.operators = {"aten::linear", "aten::mm"}});
  trace.begin_range()
      .run("softmax", 200)
      .end_range("attention, op_id = 7")
      .run("stray", 50)
      .end_range("step");
  std::vector<std::string> totals;
  for (const KernelStatistics& some :
       kernel_statistics(trace.data, {.grouping = KernelGrouping::host_operator}))
    totals.push_back(fmt::format("{} {}", some.name, some.sum_ns));
  EXPECT_THAT(totals, ElementsAre("aten::mm 400", "attention 200", "(no operator) 50"));
}

TEST(SelectedSpan, CountsNoKernelTimeFromOutsideIt) {
  Dataset data;
  add_dispatch(data, "long", 0, 1000, {.device = "GPU 1"});
  EXPECT_EQ(kernel_statistics(data, {.span = TimeSpan{400, 450}}).at(0).sum_ns, 50);
}

}  // namespace
}  // namespace ks::test
