#include "engine/jobs/record/dram_feed.h"

#include <gmock/gmock.h>

#include "engine/compile/toolchain.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"
#include "tests/support/scoped_variable.h"

namespace ks::test {
namespace {

/// The real runner and sampler, on a stand-in for CUPTI's counters.
class DramFeedOfRunner : public testing::Test {
 protected:
  void SetUp() override {
    if (!find_program("nvcc")) GTEST_SKIP() << "no nvcc here";
    const auto headers = find_toolchain(BackendKind::cuda, "sm_80").root / "include";
    if (!std::filesystem::exists(headers / "cupti_pmsampling.h")) GTEST_SKIP() << "no recent CUPTI here";
    const ProgramResult result =
        run_program({"c++", "-std=c++17", "-shared", "-fPIC", "-isystem", headers, "-x", "c++",
                     source_path("tests/engine/jobs/tracer/fake_counters.cu"), "-o", folder_ / "fake.so"});
    ASSERT_EQ(result.status, 0) << result;
  }

  /// Until it has this many stretches, or has given up.
  std::vector<TrackPoint> sample(const char* mode, std::size_t stretches) {
    const ScopedVariable preload("LD_PRELOAD", folder_ / "fake.so");
    const ScopedVariable sanitizer("ASAN_OPTIONS", "verify_asan_link_order=0");
    const ScopedVariable habit("FAKE_COUNTERS", mode);
    DramFeed feed({1, "sm_80"}, outbox_);
    feed.await_start({});
    Dataset batch;
    while (feed.is_running() && (batch.tracks.empty() || batch.tracks[0].points.size() < stretches))
      feed.read_into(batch);
    feed.finish(batch, {});
    std::vector<TrackPoint> points;
    for (const MetricTrack& track : batch.tracks) {
      EXPECT_EQ(track.device, "GPU 0");
      track.points.for_each([&](const TrackPoint& point) { points.push_back(point); });
    }
    return points;
  }

  TemporaryFolder folder_;
  Outbox outbox_;
};

TEST_F(DramFeedOfRunner, SteadyTrafficComesAsFewStretchesAndAFullBufferLeavesAGap) {
  const auto points = sample("overflow", 8);
  const auto has_value = [](double value) { return testing::Field(&TrackPoint::value, value); };
  EXPECT_THAT(points, testing::Each(testing::AnyOf(has_value(1e9), has_value(unsampled))));
  EXPECT_THAT(points, testing::Contains(has_value(unsampled)));
  ASSERT_GE(points.size(), 8U);
  EXPECT_GT(points.back().time - points.front().time, 100'000'000);
  EXPECT_THAT(outbox_.take().notices, testing::IsEmpty());
}

TEST_F(DramFeedOfRunner, WhatComesWhileTheImageIsClearedIsNotLost) {
  const auto points = sample("slow", 8);
  Nanoseconds lost = 0;
  for (std::size_t i = 1; i < points.size(); ++i)
    lost += points[i - 1].value == unsampled ? points[i].time - points[i - 1].time : 0;
  ASSERT_GE(points.size(), 8U);
  EXPECT_LT(lost, (points.back().time - points.front().time) / 4);
}

TEST_F(DramFeedOfRunner, SamplingGoesOnWhenTheImageShrinksAgain) {
  EXPECT_GE(sample("late", 8).size(), 8U);
  EXPECT_THAT(outbox_.take().notices, testing::IsEmpty());
}

TEST_F(DramFeedOfRunner, RefusedCountersCostOneLineThatSaysHowToGetThem) {
  EXPECT_THAT(sample("refused", 1), testing::IsEmpty());
  EXPECT_THAT(outbox_.take().notices,
              testing::ElementsAre(testing::HasSubstr("NVreg_RestrictProfilingToAdminUsers=0")));
}

}  // namespace
}  // namespace ks::test
