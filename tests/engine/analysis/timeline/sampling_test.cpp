#include "engine/analysis/timeline/sampling.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/analysis/timeline/dispatch_search.h"
#include "tests/support/trace_builder.h"

namespace ks {
namespace {

std::vector<Mark> marks_of_first_track(const Dataset& data, TimeSpan span, int columns) {
  std::vector<Mark> marks;
  sample_marks(TimelineIndex(data, {}).tracks(LaneId{0})[0], data.dispatches, Viewport::around(span), columns,
               marks);
  return marks;
}

std::vector<double> counter_of(const Dataset& data, Counter counter, TimeSpan span, int columns) {
  return sample_counter(TimelineIndex(data, {}), data.dispatches, 0, counter, Viewport::around(span),
                        columns);
}

TEST(Sampling, ADispatchCoversItsColumnsAndOneOfNoLengthGetsOne) {
  Dataset data;
  test::add_dispatch(data, "wide", 100, 400);
  test::add_dispatch(data, "instant", 750, 750);
  EXPECT_THAT(
      marks_of_first_track(data, {0, 1000}, 10),
      testing::ElementsAre(testing::FieldsAre(1, 4, 0, NameId{0}), testing::FieldsAre(7, 8, 1, NameId{1})));
}

TEST(Sampling, TheLongestDispatchStandsForACrowdedColumn) {
  Dataset data;
  for (Nanoseconds i = 0; i < 1000; ++i) test::add_dispatch(data, "k", i * 10, i * 10 + (i == 617 ? 9 : 2));
  EXPECT_THAT(marks_of_first_track(data, {0, 1'000'000}, 10),
              testing::ElementsAre(testing::FieldsAre(0, 1, 617, NameId{0})));
}

TEST(Sampling, AGapOfAFewColumnsShowsInDenseWork) {
  Dataset data;
  for (Nanoseconds time = 0; time < 100'000; time += 10) {
    if (time < 41'000 || time >= 44'000) test::add_dispatch(data, "k", time, time + 9);
  }
  std::vector<bool> is_drawn(100);
  for (const Mark& mark : marks_of_first_track(data, {0, 100'000}, 100)) {
    std::fill(is_drawn.begin() + mark.left, is_drawn.begin() + mark.right, true);
  }
  for (int column = 0; column < 100; ++column)
    EXPECT_EQ(is_drawn[column], column < 41 || column >= 44) << column;
}

TEST(Sampling, BusyIsTheCoveredShareOfEachColumn) {
  Dataset data;
  test::add_dispatch(data, "a", 50, 200);
  test::add_dispatch(data, "b", 100, 225, {.queue = "stream 2"});
  EXPECT_THAT(counter_of(data, Counter::busy, {0, 400}, 4),
              testing::Pointwise(testing::DoubleNear(1e-9), {0.5, 1.0, 0.25, -1.0}));
}

TEST(Sampling, IdleTimeDoesNotDiluteBandwidth) {
  Dataset data;
  test::add_dispatch(data, "k", 1'500'000'000, 1'500'001'000, {.bytes = 2'000'000});
  test::add_dispatch(data, "bytes unknown", 1'500'002'000, 1'500'009'000);
  EXPECT_THAT(counter_of(data, Counter::bandwidth, {0, 3'000'000'000}, 3),
              testing::Pointwise(testing::DoubleNear(1e7), {-1.0, 2e12, -1.0}));
}

TEST(Sampling, TheBandwidthsOfConcurrentKernelsAddUp) {
  Dataset data;
  test::add_dispatch(data, "a", 0, 200, {.bytes = 200});
  test::add_dispatch(data, "b", 100, 200, {.queue = "stream 2", .bytes = 300});
  EXPECT_THAT(counter_of(data, Counter::bandwidth, {0, 200}, 2),
              testing::Pointwise(testing::DoubleNear(1), {1e9, 4e9}));
}

TEST(Sampling, CrowdedQueuesStillSumToTheirBandwidth) {
  Dataset data;
  for (Nanoseconds time = 0; time < 100'000; time += 100) {
    for (int queue = 0; queue < 8; ++queue)
      test::add_dispatch(data, "k", time, time + 100, {.queue = std::to_string(queue), .bytes = 50});
  }
  EXPECT_THAT(counter_of(data, Counter::bandwidth, {0, 100'000}, 200),
              testing::Each(testing::DoubleNear(4e9, 1e3)));
}

TEST(Sampling, LatencyIsTheHighestInAColumn) {
  Dataset data;
  test::add_dispatch(data, "k", 10, 20, {.queued = 3});
  test::add_dispatch(data, "k", 30, 40, {.queued = 28});
  EXPECT_THAT(counter_of(data, Counter::latency, {0, 200}, 2), testing::ElementsAre(7, -1));
  EXPECT_FALSE(has_counter(TimelineIndex(data, {}), data.dispatches, 0, Counter::bandwidth));
}

TEST(FoundRows, MatchesAreInOrderOfTime) {
  Dataset data;
  test::add_dispatch(data, "scan", 950, 960);
  test::add_dispatch(data, "sort", 500, 510);
  test::add_dispatch(data, "_Z4ScanPf", 120, 130);
  const auto found = FoundRows::matching(data, Filter("scan(float"));
  ASSERT_EQ(found.size(), 1U);
  const auto scans = FoundRows::matching(data, Filter("scan"));
  EXPECT_THAT((std::array{scans[0], scans[1]}), testing::ElementsAre(2, 0));
  EXPECT_EQ(scans.count_before_row(data.dispatches, 1), 1U);
  EXPECT_THAT(scans.columns(data.dispatches, Viewport::around({0, 1000}), 10), testing::ElementsAre(1, 9));
}

}  // namespace
}  // namespace ks
