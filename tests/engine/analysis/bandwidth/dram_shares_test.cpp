#include "engine/analysis/bandwidth/dram_shares.h"

#include <gmock/gmock.h>

#include <random>

#include "engine/analysis/kernels/kernel_statistics.h"
#include "engine/analysis/timeline/dispatch_text.h"
#include "engine/analysis/timeline/sampling.h"
#include "engine/model/counter_metrics.h"
#include "tests/support/trace_builder.h"

namespace ks::test {
namespace {

constexpr Nanoseconds sample_ns = 25'000;

/// Work of a steady rate. It is no dispatch without a name.
struct Traffic {
  const char* name;
  Nanoseconds begin;
  Nanoseconds end;
  double bytes_per_ns;
  RowDetails details{};

  double bytes() const { return bytes_per_ns * static_cast<double>(end - begin); }
};

/// What a sampler would see of it from 0 to `end`.
Dataset sampled(const std::vector<Traffic>& all, Nanoseconds end) {
  Dataset data{.tracks = {{"GPU 0", &dram_bandwidth_metric()}}};
  for (const Traffic& one : all) {
    if (one.name != nullptr) add_dispatch(data, one.name, one.begin, one.end, one.details);
  }
  for (Nanoseconds time = 0; time < end; time += sample_ns) {
    double bytes = 0;
    for (const Traffic& one : all) {
      const Nanoseconds overlap = std::min(one.end, time + sample_ns) - std::max(one.begin, time);
      bytes += one.bytes_per_ns * static_cast<double>(std::max<Nanoseconds>(overlap, 0));
    }
    data.tracks[0].points.push_back({time, bytes * 1e9 / sample_ns});
  }
  data.tracks[0].points.push_back({end, unsampled});
  return data;
}

ShareDoubt doubt_of(const Dataset& data, std::size_t row) {
  const DramShares shares(data);
  const DramShare* share = shares.find(row);
  EXPECT_NE(share, nullptr);
  return share != nullptr ? share->doubt : ShareDoubt::none;
}

TEST(DramShares, AKernelGetsItsOwnBytesBesideNeighboursOfTenTimesItsRate) {
  std::mt19937 random(1);
  std::vector<Traffic> all;
  Nanoseconds time = 40'000;
  for (int i = 0; i < 60; ++i) {
    const auto length = static_cast<Nanoseconds>(210'000 + random() % 200'000);
    all.push_back({"k", time, time + length, i % 2 == 0 ? 3000.0 : 300.0});
    time += length + static_cast<Nanoseconds>(i % 3 == 0 ? random() % 90'000 : 1000);
  }
  const DramShares shares(sampled(all, time + 100'000));
  for (std::size_t i = 0; i < all.size(); ++i) {
    const DramShare* share = shares.find(i);
    ASSERT_NE(share, nullptr);
    EXPECT_NEAR(share->bytes / all[i].bytes(), 1, 0.005) << i;
    EXPECT_EQ(share->doubt, ShareDoubt::none) << i;
  }
}

TEST(DramShares, OverlapsBrevityAndOtherTrafficAreEachNamed) {
  const Traffic own{"own", 100'000, 500'000, 1000};
  EXPECT_EQ(doubt_of(sampled({own, {"beside", 300'000, 700'000, 10, {"stream 2"}}}, 1'000'000), 0),
            ShareDoubt::overlap);
  EXPECT_EQ(
      doubt_of(sampled({own, {"beside", 300'000, 700'000, 10, {.device = "process 7 GPU 0"}}}, 1'000'000), 0),
      ShareDoubt::overlap);
  EXPECT_EQ(doubt_of(sampled({own, {"elsewhere", 300'000, 700'000, 0, {.device = "GPU 1"}}}, 1'000'000), 0),
            ShareDoubt::none);
  EXPECT_EQ(doubt_of(sampled({own, {nullptr, 700'000, 900'000, 1000}}, 1'000'000), 0),
            ShareDoubt::other_process);
  const Dataset with_brief = sampled({own, {"brief", 501'000, 510'000, 10}}, 1'000'000);
  EXPECT_EQ(doubt_of(with_brief, 0), ShareDoubt::none);
  EXPECT_EQ(doubt_of(with_brief, 1), ShareDoubt::brief);
  EXPECT_THAT(describe_dispatch(with_brief, 0, 0),
              testing::Contains(testing::ContainsRegex("^(399|400).* MB of DRAM traffic measured")));
  EXPECT_THAT(describe_dispatch(with_brief, 1, 0), testing::Contains("uncertain: too short for the samples"));
}

TEST(DramShares, WhatWasNotSampledThroughoutHasNoBytesAndNeverZero) {
  const Dataset data = sampled({{"k", 100'000, 400'000, 1000}, {"k", 900'000, 1'200'000, 1000}}, 1'000'000);
  EXPECT_EQ(DramShares(data).find(1), nullptr);
  const DramTotal total = kernel_statistics(data).at(0).dram;
  EXPECT_EQ(total.bytes(), std::nullopt);
  EXPECT_NEAR(total.bytes_per_s().value_or(0), 1e12, 1e9);
  EXPECT_EQ(kernel_statistics(steady_trace(3)).at(0).dram.bytes_per_s(), std::nullopt);
}

TEST(DramShares, TheTimelineShowsTheRateOfWhatWasSampledInEachColumnAsPointsArrive) {
  Dataset data = sampled({{"k", 100'000, 150'000, 1000}}, 200'000);
  TimelineIndex index(data, {});
  data.append({.tracks = {{"GPU 0", &dram_bandwidth_metric(), {{350'000, 2e12}, {375'000, unsampled}}}}});
  index.extend(data);
  EXPECT_THAT(sample_counter(index, data.dispatches, 0, Counter::dram, Viewport::around({0, 400'000}), 4),
              testing::Pointwise(testing::DoubleNear(1e3), std::vector{0.0, 0.5e12, -1.0, 2e12}));
}

}  // namespace
}  // namespace ks::test
