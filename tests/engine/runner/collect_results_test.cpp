#include "engine/runner/collect_results.h"

#include <gmock/gmock.h>

#include "engine/model/counter_metrics.h"
#include "engine/protocol/wire.h"
#include "tests/engine/runner/idle_instance.h"

namespace ks {
namespace {

using Points = std::vector<std::pair<Nanoseconds, double>>;

/// The track as the engine receives it, for rows of one kernel of 100 µs each.
Points received_track(const std::vector<Nanoseconds>& kernel_begins, const std::vector<DramSample>& dram) {
  std::vector<Contender> contenders;
  contenders.reserve(kernel_begins.size());
  for (const Nanoseconds begin : kernel_begins) {
    contenders.push_back({.instance = std::make_unique<test::IdleInstance>(),
                          .traced = Sample{.records = {{.begin_ns = begin, .end_ns = begin + 100'000}}}});
  }
  const auto reply =
      protocol::decode_reply(protocol::encode(protocol::Measured{collect_results(contenders, dram)}));
  Points points;
  std::get<protocol::Measured>(reply.value())
      .results.tracks.at(0)
      .points.for_each([&](const TrackPoint& point) { points.emplace_back(point.time, point.value); });
  return points;
}

const std::vector<DramSample> three_long_samples{
    {1'000'000, 2'000'000, 1e9}, {2'000'000, 3'000'000, 2e9}, {3'000'000, 4'000'000, 3e9}};

TEST(CollectedDram, ASampleThatTwoRowsShareComesOnce) {
  EXPECT_EQ(received_track({1'950'000, 2'500'000}, three_long_samples),
            (Points{{1'000'000, 1e12}, {2'000'000, 2e12}, {3'000'000, unsampled}}));
}

TEST(CollectedDram, TheTimeBetweenRowsIsUnsampled) {
  EXPECT_EQ(received_track({1'500'000, 3'500'000}, three_long_samples),
            (Points{{1'000'000, 1e12}, {2'000'000, unsampled}, {3'000'000, 3e12}, {4'000'000, unsampled}}));
}

}  // namespace
}  // namespace ks
