#include "engine/analysis/timeline/sketch.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>

#include "engine/analysis/timeline/busy_time.h"
#include "engine/analysis/timeline/sampling.h"
#include "tests/support/datasets.h"
#include "tests/support/trace_builder.h"

namespace ks {
namespace {

TimelineSketch sketch_of(const Dataset& data) {
  Dataset outline;
  outline.dispatches.names = data.dispatches.names;
  outline.dispatches.lanes = data.dispatches.lanes;
  return {outline, sketch_tracks(data), data.dispatches.size()};
}

/// In one second: 1 µs of 500 bytes in every 4 µs of the first tenth, and a lone microsecond at the end.
Dataset burst_and_straggler() {
  Dataset data;
  for (Nanoseconds time = 0; time < 100'000'000; time += 4000)
    test::add_dispatch(data, "burst", time, time + 1000, {.queued = time - 700, .bytes = 500});
  test::add_dispatch(data, "lone", 999'999'000, 1'000'000'000);
  return data;
}

TEST(Sketch, ShowsTheWorkWhereItRanAndALoneKernelByName) {
  const TimelineSketch sketch = sketch_of(burst_and_straggler());
  const DispatchTable& table = sketch.data().dispatches;
  EXPECT_LT(table.size(), 2000U);
  EXPECT_EQ(sketch.index().extent(), (TimeSpan{0, 1'000'000'000}));

  std::vector<Mark> marks;
  sample_marks(sketch.index().tracks(LaneId{0})[0], table, Viewport::around({0, 1'000'000'000}), 1000, marks);
  std::vector<std::string> shown(1000);
  for (const Mark& mark : marks)
    std::fill(&shown[mark.left], &shown[mark.right - 1] + 1, table.names[mark.name]);
  for (int x = 0; x < 1000; ++x) EXPECT_EQ(shown[x], x < 100 ? "burst" : x == 999 ? "lone" : "") << x;
}

TEST(Sketch, KeepsBusyTimeBandwidthLatencyAndIdleGaps) {
  const TimelineSketch sketch = sketch_of(burst_and_straggler());
  const auto in_first_tenth = [&](Counter counter) {
    return sample_counter(sketch.index(), sketch.data().dispatches, 0, counter,
                          Viewport::around({0, 1'000'000'000}), 10)[0];
  };
  EXPECT_NEAR(in_first_tenth(Counter::busy), 0.25, 1e-6);
  EXPECT_NEAR(in_first_tenth(Counter::bandwidth), 5e8, 1e4);
  EXPECT_EQ(in_first_tenth(Counter::latency), 700);
  EXPECT_THAT(gaps_in(sketch.index().devices()[0].busy.track(), sketch.data().dispatches, {0, 1'000'000'000},
                      1'000'000),
              testing::ElementsAre(TimeSpan{99'997'000, 999'999'000}));
}

TEST(Sketch, StaysSmallWhenEverythingOverlaps) {
  Dataset data;
  for (Nanoseconds i = 0; i < 50'000; ++i) test::add_dispatch(data, "k", i, i + 50'000);
  const auto tracks = sketch_tracks(data);
  EXPECT_EQ(tracks.size(), LaneStack::max_depth + 1);
  for (const TrackSketch& track : tracks) EXPECT_LE(track.groups.size(), 4096U);
}

TEST(Sketch, IsLeftOutForThousandsOfLanesButNotForHundreds) {
  Dataset data;
  for (int lane = 0; lane < 2000; ++lane) {
    if (lane == 500) {
      EXPECT_EQ(sketch_tracks(data).size(), 501U);
    }
    test::add_dispatch(data, "k", 0, 10, {.queue = fmt::format("stream {}", lane)});
  }
  EXPECT_TRUE(sketch_tracks(data).empty());
}

TEST(Sketch, OfAnyDatasetIsDrawableAndHasItsExtentAndStacks) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Dataset data = test::random_dataset(seed, 0, 300);
    for (const TrackSketch& track : sketch_tracks(data))
      EXPECT_TRUE(is_drawable(track, data.dispatches)) << seed;
    const TimelineIndex whole(data, {});
    const TimelineSketch sketch = sketch_of(data);
    EXPECT_EQ(sketch.index().extent(), whole.extent()) << seed;
    data.dispatches.for_each([&](const Dispatch& row) {
      EXPECT_EQ(sketch.index().tracks(row.lane).size(), whole.tracks(row.lane).size()) << seed;
    });
  }
}

TEST(Sketch, ImpossibleGroupsAreNotDrawable) {
  const Dataset data = burst_and_straggler();
  const std::vector<void (*)(TrackSketch&)> damages{
      [](TrackSketch& track) { track.lane = LaneId{1}; },
      [](TrackSketch& track) { track.groups.clear(); },
      [](TrackSketch& track) { std::swap(track.groups[0], track.groups[1]); },
      [](TrackSketch& track) { track.groups[0].end = -1; },
      [](TrackSketch& track) { track.groups[0].busy = max_time; },
      [](TrackSketch& track) { track.groups[0].bytes = NAN; },
      [](TrackSketch& track) { track.groups[0].longest_name = NameId{2}; }};
  const TrackSketch busy = sketch_tracks(data).front();
  for (std::size_t i = 0; i < damages.size(); ++i) {
    TrackSketch track = busy;
    damages[i](track);
    EXPECT_FALSE(is_drawable(track, data.dispatches)) << i;
  }
}

TEST(SavedSketch, ItIsRestoredUnlessItCannotBeDrawn) {
  Dataset data = test::steady_trace(100);
  std::vector<SavedTrack> tracks = sketch_for_saving(data);
  data.dispatches.rewrite([](const Dispatch&) { return false; });
  const auto sketch = restore_sketch(SavedSketch{data, tracks, 100});
  ASSERT_TRUE(sketch);
  EXPECT_EQ(sketch->index().extent(), (TimeSpan{0, 99'600}));
  EXPECT_EQ(sketch->index().devices().at(0).busy.track().summary().busy, 60'000);
  tracks.at(0).groups.at(0).longest_name = NameId{9};
  EXPECT_FALSE(restore_sketch(SavedSketch{data, tracks, 100}));
}

}  // namespace
}  // namespace ks
