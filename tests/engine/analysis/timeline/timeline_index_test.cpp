#include "engine/analysis/timeline/timeline_index.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "engine/analysis/timeline/busy_time.h"
#include "engine/analysis/timeline/span_report.h"
#include "tests/support/trace_builder.h"

namespace ks {
namespace {

std::vector<RowIndex> rows_on(const Track& track, const DispatchTable& table) {
  std::vector<RowIndex> rows;
  for (std::size_t i = 0; i < track.size(); ++i) rows.push_back(track.at(table, i).begin_row);
  return rows;
}

TEST(TimelineIndex, OverlappingWorkIsStackedWhateverTheOrderOfArrival) {
  Dataset data;
  test::add_dispatch(data, "after", 100, 120);
  test::add_dispatch(data, "inner", 0, 10);
  test::add_dispatch(data, "outer", 0, 100);
  test::add_dispatch(data, "innermost", 5, 6);
  const TimelineIndex index(data, {});
  const auto& tracks = index.tracks(LaneId{0});
  ASSERT_EQ(tracks.size(), 3U);
  EXPECT_THAT(rows_on(tracks[0], data.dispatches), testing::ElementsAre(2, 0));
  EXPECT_THAT(rows_on(tracks[1], data.dispatches), testing::ElementsAre(1));
  EXPECT_EQ(index.find(data.dispatches, 3).value().depth, 2U);
}

TEST(TimelineIndex, DevicesAndQueuesAreOrderedByNumberWithKernelsFirst) {
  Dataset data;
  test::add_dispatch(data, "k", 0, 1, {.device = "GPU 10"});
  test::add_dispatch(data, "c", 0, 1, {.queue = "stream 1", .device = "GPU 2", .activity = Activity::copy});
  test::add_dispatch(data, "k", 0, 1, {.queue = "stream 13", .device = "GPU 2"});
  test::add_dispatch(data, "k", 0, 1, {.queue = "stream 7", .device = "GPU 2"});
  const TimelineIndex index(data, {});
  EXPECT_THAT(index.device_order(), testing::ElementsAre(1, 0));
  EXPECT_THAT(index.devices()[1].lanes, testing::ElementsAre(LaneId{3}, LaneId{2}, LaneId{1}));
}

TEST(TimelineIndex, BusyTimeIsTheUnionOfWorkAndLeavesOutRanges) {
  Dataset data;
  test::add_dispatch(data, "a", 0, 30);
  test::add_dispatch(data, "b", 20, 40, {.queue = "stream 2"});
  test::add_dispatch(data, "copy", 90, 100, {.activity = Activity::copy});
  test::add_dispatch(data, "step", 0, 100, {.activity = Activity::range});
  const auto use = device_use(TimelineIndex(data, {}), data.dispatches, {0, 100}).at(0);
  EXPECT_EQ(use.busy_ns, 50);
  EXPECT_EQ(use.longest_gap, (TimeSpan{40, 90}));
}

TEST(TimelineIndex, AFilterHidesRowsAndKeepsTheExtent) {
  Dataset data;
  test::add_dispatch(data, "scan", 0, 10);
  test::add_dispatch(data, "sort", 20, 30);
  const TimelineIndex index(data, Filter("sort"));
  EXPECT_EQ(index.rows_held(), 1U);
  EXPECT_FALSE(index.find(data.dispatches, 0));
  EXPECT_EQ(index.extent(), (TimeSpan{0, 30}));
}

TEST(TimelineIndex, NoRowIsLostWhenMoreOverlapThanCanBeStacked) {
  Dataset data;
  for (int i = 0; i < 200; ++i) test::add_dispatch(data, "k", i, 1000 - i);
  const TimelineIndex index(data, {});
  EXPECT_EQ(index.tracks(LaneId{0}).size(), LaneStack::max_depth);
  for (std::size_t row = 0; row < 200; ++row) ASSERT_TRUE(index.find(data.dispatches, row)) << row;
}

TEST(TimelineIndex, ARowFarInThePastAsksForARebuild) {
  Dataset data;
  for (Nanoseconds i = 1; i <= 60'000; ++i) test::add_dispatch(data, "k", i * 10, i * 10 + 5);
  TimelineIndex index(data, {});
  test::add_dispatch(data, "k", 0, 5);
  EXPECT_FALSE(index.extend(data));
  EXPECT_TRUE(TimelineIndex(data, {}).find(data.dispatches, 60'000));
}

TEST(TimelineIndex, ATableLargeEnoughForTwoThreadsIsIndexedWhole) {
  constexpr Nanoseconds count = 600'000;
  Dataset data;
  test::add_dispatch(data, "k", 0, 7);
  for (Nanoseconds i = 1; i < count; ++i) data.dispatches.push_back({i * 10, i * 10 + 7});
  const TimelineIndex index(data, {});
  EXPECT_EQ(index.tracks(LaneId{0}).at(0).summary().busy, count * 7);
  EXPECT_EQ(busy_time_in(index.devices()[0].busy.track(), data.dispatches, index.extent()), count * 7);
}

TEST(TimelineIndex, LanesThatAreSharedOutAmongThreadsEachGetTheirOwnRows) {
  constexpr Nanoseconds count = 600'000;
  Dataset data;
  for (Nanoseconds i = 0; i < 3; ++i)
    test::add_dispatch(data, "k", i * 10, i * 11 + 1, {.queue = std::to_string(i)});
  for (Nanoseconds i = 3; i < count; ++i)
    data.dispatches.push_back(
        {.begin = i * 10, .end = i * 10 + i % 3 + 1, .lane = static_cast<LaneId>(i % 3)});
  const TimelineIndex index(data, {});
  for (Nanoseconds lane = 0; lane < 3; ++lane)
    EXPECT_EQ(index.tracks(static_cast<LaneId>(lane)).at(0).summary().busy, count / 3 * (lane + 1));
}

/// Checks the index against a flag for each nanosecond. The parameter is how far a row may be from its place.
class TimelineIndexInDisorder : public testing::TestWithParam<int> {
 protected:
  static constexpr int row_count = 3000;
  static constexpr int spacing = 12;

  void SetUp() override {
    for (int i = 0; i < row_count; ++i) {
      const auto begin =
          static_cast<Nanoseconds>((i + random_() % GetParam()) % row_count * spacing + random_() % spacing);
      const auto end = begin + static_cast<Nanoseconds>(random_() % 20);
      test::add_dispatch(data_, "k", begin, end, {.queue = std::to_string(random_() % 3)});
      std::fill(is_busy_.begin() + begin, is_busy_.begin() + end, true);
      if (random_() % 100 == 0) {
        ASSERT_TRUE(index_.extend(data_));
      }
    }
    ASSERT_TRUE(index_.extend(data_));
  }

  std::mt19937 random_{7};
  Dataset data_;
  TimelineIndex index_;
  std::vector<char> is_busy_ = std::vector<char>(row_count * spacing + 40);
};

TEST_P(TimelineIndexInDisorder, GrowingGivesTheSameTracksAsBuildingAtOnce) {
  const TimelineIndex at_once(data_, {});
  std::size_t count = 0;
  for (const LaneId lane : index_.devices()[0].lanes) {
    ASSERT_EQ(index_.tracks(lane).size(), at_once.tracks(lane).size());
    for (std::size_t depth = 0; depth < index_.tracks(lane).size(); ++depth) {
      const Track& track = index_.tracks(lane)[depth];
      const auto rows = rows_on(track, data_.dispatches);
      ASSERT_EQ(rows, rows_on(at_once.tracks(lane)[depth], data_.dispatches));
      Nanoseconds sum = data_.dispatches[rows[0]].duration();
      for (std::size_t i = 1; i < rows.size(); ++i) {
        ASSERT_LE(data_.dispatches[rows[i - 1]].end, data_.dispatches[rows[i]].begin);
        sum += data_.dispatches[rows[i]].duration();
      }
      EXPECT_EQ(track.summary().busy, sum);
      count += rows.size();
    }
  }
  EXPECT_EQ(count, data_.dispatches.size());
}

TEST_P(TimelineIndexInDisorder, BusyTimeAndGapsAreExactInAnySpan) {
  const Track& busy = index_.devices()[0].busy.track();
  for (int i = 0; i < 50; ++i) {
    const auto begin = static_cast<Nanoseconds>(1000 + random_() % 15000);
    const TimeSpan span{begin, begin + static_cast<Nanoseconds>(random_() % 15000)};
    const auto expected = std::count(is_busy_.begin() + span.begin, is_busy_.begin() + span.end, 1);
    ASSERT_EQ(busy_time_in(busy, data_.dispatches, span), expected);
    Nanoseconds idle = 0;
    Nanoseconds longest = 0;
    for (const TimeSpan gap : gaps_in(busy, data_.dispatches, span, 1)) {
      const Nanoseconds inside = std::min(gap.end, span.end) - std::max(gap.begin, span.begin);
      idle += inside;
      longest = std::max(longest, inside);
    }
    ASSERT_EQ(idle, span.length() - expected);
    ASSERT_EQ(longest_gap_in(busy, data_.dispatches, span).value_or(TimeSpan{}).length(), longest);
  }
}

INSTANTIATE_TEST_SUITE_P(Displacements, TimelineIndexInDisorder, testing::Values(1, 10, 200, 3000));

}  // namespace
}  // namespace ks
