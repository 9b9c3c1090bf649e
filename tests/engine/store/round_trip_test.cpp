#include <gmock/gmock.h>

#include <cmath>

#include "engine/base/files.h"
#include "engine/store/store.h"
#include "tests/support/datasets.h"
#include "tests/support/failures.h"
#include "tests/support/linked_trace.h"

namespace ks::test {
namespace {

class StoreRoundTrip : public testing::Test {
 protected:
  TemporaryFolder folder;
  std::filesystem::path path = folder / "odd ?#%41 name.kscope";
};

TEST_F(StoreRoundTrip, EveryFieldComesBackExactly) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    const Dataset data = random_dataset(seed, seed % 7 * 4, seed % 5 * 40);
    save_dataset(data, path);
    expect_same_dataset(read_store(path), data);
  }
}

TEST_F(StoreRoundTrip, AppendingToAFileEqualsAppendingToADataset) {
  Dataset expected;
  std::uint64_t seed = 100;
  for (const auto mode : {StoreWriter::Mode::replace, StoreWriter::Mode::extend}) {
    StoreWriter writer(path, mode);
    for (const std::size_t dispatches : {0, 10, 20'000, 0, 1, 13'000}) {
      const bool has_results = ++seed % 6 != 5;
      Dataset batch = random_dataset(seed, has_results ? 3 : 0, dispatches);
      if (has_results && expected.measurements.size() > 2) batch.replacements[1] = MeasurementId{2};
      writer.append(batch);
      expected.append(batch);
    }
    writer.finish();
  }
  expect_same_dataset(read_store(path), expected);
  EXPECT_THAT(file_names_in(folder.path()), testing::ElementsAre(path.filename()));
}

TEST_F(StoreRoundTrip, TheMostDistantTimesFitInOneBlock) {
  Dataset data = random_dataset(1, 0, 1);
  data.dispatches.push_back({-max_time, max_time, max_time});
  data.dispatches.push_back({max_time, max_time, -max_time});
  save_dataset(data, path);
  expect_same_dataset(read_store(path), data);
}

TEST_F(StoreRoundTrip, ANumberThatIsNotFiniteComesBackUnknown) {
  save_dataset(
      {.measurements = {{.benchmark = "copy", .noise = INFINITY, .metrics = {{&bandwidth_metric, NAN}}}}},
      path);
  EXPECT_TRUE(read_store(path).measurements.at(0) == Measurement{.benchmark = "copy"});
}

TEST_F(StoreRoundTrip, WhatCouldNotBeReadBackIsNotWritten) {
  Dataset backwards = random_dataset(1, 0, 1);
  backwards.dispatches.push_back({10, 9});
  EXPECT_THAT(message_thrown_by([&] { save_dataset(backwards, path); }),
              testing::HasSubstr("impossible times"));
  EXPECT_THAT(message_thrown_by([&] { save_dataset({.measurements = {{.samples_s = {NAN}}}}, path); }),
              testing::HasSubstr("not finite"));
  EXPECT_THAT(file_names_in(folder.path()), testing::IsEmpty());
}

TEST_F(StoreRoundTrip, AVisitorSeesEachDispatchOnceAndInOrder) {
  const Dataset data = random_dataset(3, 0, 40'000);
  save_dataset(data, path);
  std::size_t seen = 0;
  read_store(path, {}, {}, [&](const DispatchTable& table, std::span<const Dispatch> rows) {
    EXPECT_EQ(table.lanes.size(), data.dispatches.lanes.size());
    for (const Dispatch& row : rows) ASSERT_TRUE(row == data.dispatches[seen++]);
  });
  EXPECT_EQ(seen, 40'000U);
}

TEST_F(StoreRoundTrip, MoreBlocksThanAreUnpackedAtOnceComeBackInOrder) {
  Dataset data = random_dataset(1, 0, 1);
  for (Nanoseconds i = 0; i < 200'000; ++i) data.dispatches.push_back({i, i + i % 100});
  save_dataset(data, path);
  expect_same_dataset(read_store(path), data);
}

TEST_F(StoreRoundTrip, ReadingReportsProgressAndCanBeCancelled) {
  save_dataset(random_dataset(2, 0, 40'000), path);
  std::vector<double> fractions;
  read_store(path, {}, [&](double fraction) { fractions.push_back(fraction); });
  EXPECT_THAT(fractions, testing::ElementsAre(0, testing::DoubleNear(0.5, 0.1), testing::Gt(0.7), 1));

  std::stop_source stop;
  EXPECT_THROW(read_store(path, stop.get_token(), [&](double) { stop.request_stop(); }), Cancelled);
}

TEST_F(StoreRoundTrip, BatchesKeepTheirLinksAndAReplacedMeasurementLosesItsKernelMetrics) {
  StoreWriter writer(path, StoreWriter::Mode::replace);
  writer.append(linked_trace());
  Dataset second = linked_trace(5000);
  second.host.links = {{HostEventId{2}, DispatchId{1}}};
  writer.append(second);
  writer.append({.measurements = {{.benchmark = "again"}}, .replacements = {{0, MeasurementId{1}}}});
  const Dataset data = read_store(path);
  EXPECT_THAT(link_lines(data),
              testing::AllOf(testing::SizeIs(3), testing::Each(testing::HasSubstr("> 50 ns >"))));
  EXPECT_TRUE(data.host.links[2] == (LaunchLink{HostEventId{6}, DispatchId{3}}));
  EXPECT_THAT(kernel_metric_lines(data), testing::ElementsAre("scan: scan", "scan: scan", "sort: sort"));
  EXPECT_EQ(data.tracks.at(0).points.size(), 4U);
}

TEST_F(StoreRoundTrip, HostEventsLinksAndTracksOfSeveralBlocksComeBackInOrder) {
  Dataset data = linked_trace();
  for (std::uint32_t i = 0; i < 2 * BlockList<HostEvent>::block_size; ++i) {
    data.host.events.push_back({i, i + 1, {}, {}, HostEventId{i}});
    data.host.links.push_back({HostEventId{i}, DispatchId{i % 2}});
    data.tracks[0].points.push_back({i, i / 3.0});
  }
  save_dataset(data, path);
  expect_same_dataset(read_store(path), data);
}

TEST_F(StoreRoundTrip, ABuildThatComesAgainCostsOnlyWhatIsNewInIt) {
  Build build{.label = ref_label};
  for (int i = 0; i < 5000; ++i) build.inputs[std::string(100, 'a') + std::to_string(i)] = "digest";
  save_dataset({.builds = {build}}, path);
  StoreWriter writer(path, StoreWriter::Mode::extend);
  build.inputs["new"] = "digest";
  writer.append({.builds = {build}});
  // The inputs take 500 kB.
  EXPECT_LT(std::filesystem::file_size(path.string() + "-wal"), 100'000U);
  EXPECT_TRUE(read_store(path).builds == std::vector{build});
}

}  // namespace
}  // namespace ks::test
