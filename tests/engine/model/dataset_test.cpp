#include "engine/model/dataset.h"

#include <gmock/gmock.h>

#include "engine/model/filter.h"

namespace ks {
namespace {

Dataset batch_with_one_kernel(const std::string& benchmark) {
  Dataset batch{.measurements = {{.benchmark = benchmark}}};
  DispatchTable& table = batch.dispatches;
  table.push_back({.name = table.names.intern(benchmark + "_kernel"),
                   .lane = table.lanes.intern({"GPU", "stream"}),
                   .measurement = MeasurementId{0}});
  return batch;
}

}  // namespace

TEST(Axes, EverySpellingOfAValueBecomesOne) {
  EXPECT_EQ(canonical_axis_value("2^16 = 65536"), "65536");
  EXPECT_EQ(canonical_axis_value("u32"), "U32");
  EXPECT_EQ(canonical_axis_value("TRUE"), "true");
  EXPECT_EQ(canonical_axis_value("0.5440"), "0.544");
  EXPECT_EQ(canonical_axis_value("2^16 = 3"), "2^16 = 3");
  EXPECT_EQ(canonical_axis_name("KeyT{ct}"), "KeyT");
  EXPECT_EQ((Axes{{"A", "1"}, {"B", "2"}}), (Axes{{"B", "2"}, {"A", "1"}}));
}

TEST(Axes, ValuesSortByMeaningAndNotByLetter) {
  std::vector<std::string> values{"U64", "1024", "I128", "zebra", "I64", "96", "U32", "I32"};
  std::ranges::sort(values, axis_value_less);
  EXPECT_THAT(values, testing::ElementsAre("96", "1024", "I32", "U32", "I64", "U64", "I128", "zebra"));
}

TEST(Dataset, ABatchsDispatchesStayLinkedToItsMeasurements) {
  Dataset data = batch_with_one_kernel("first");
  data.append(batch_with_one_kernel("second"));
  Dataset again = batch_with_one_kernel("third");
  again.replacements[0] = MeasurementId{0};
  data.append(again);

  ASSERT_EQ(data.measurements.size(), 2U);
  EXPECT_EQ(data.measurements[0].benchmark, "third");
  EXPECT_EQ(data.dispatches.names[data.dispatches[1].name], "second_kernel");
  EXPECT_EQ(data.dispatches[1].measurement, MeasurementId{1});
  EXPECT_EQ(data.dispatches[2].measurement, MeasurementId{0});
  EXPECT_EQ(data.dispatches.lanes.size(), 1U);
}

TEST(DispatchTable, ASnapshotIsUntouchedByLaterChanges) {
  DispatchTable table;
  const auto count = static_cast<Nanoseconds>(DispatchTable::block_size) + 5;
  for (Nanoseconds i = 0; i < count; ++i) table.push_back({i, i + 1});
  const DispatchTable snapshot = table;
  table.rewrite([](Dispatch& row) { return (row.end *= -1) % 2 == 0; });

  EXPECT_EQ(table.size(), static_cast<std::size_t>(count / 2));
  EXPECT_EQ(table[0].end, -2);
  EXPECT_EQ(snapshot.size(), static_cast<std::size_t>(count));
  EXPECT_EQ(snapshot[1].end, 2);
}

TEST(Filter, EveryWordMustMatch) {
  const Measurement scan{.benchmark = "exclusive_scan_sum", .axes = {{"T", "I8"}, {"Elements", "16777216"}}};
  for (const char* text : {"", "SCAN t=i8,i16", "Elements>=2^24 -by_key", "T!=I16", "2^24"})
    EXPECT_TRUE(Filter(text).matches(scan)) << text;
  for (const char* text : {"scan select", "Elements>2^24", "-sum", "KeyT=I8", "T=I1"})
    EXPECT_FALSE(Filter(text).matches(scan)) << text;
  EXPECT_TRUE(Filter("scan<int> T=I8").matches_kernel("cub::scan<int>(int*)"));
  EXPECT_FALSE(Filter("scan<int>").matches_kernel("cub::scan<long>(long*)"));
}

TEST(Filter, BenchmarkDeviceAndBuildWorkAsAxes) {
  const Measurement row{
      .benchmark = "select_if", .device = "NVIDIA A100-SXM4", .build = {"tuned"}, .axes = {{"T", "I8"}}};
  for (const char* text :
       {"Benchmark=scan,select_if", "device=a100,H100", "GPU!=A10", "Build=tuned", "Side=tuned", "-T=I16"})
    EXPECT_TRUE(Filter(text).matches(row)) << text;
  for (const char* text : {"Benchmark=select", "Device=A10", "Device=", "Build!=tuned", "-T=I8"})
    EXPECT_FALSE(Filter(text).matches(row)) << text;
  EXPECT_TRUE(Filter("side=L").matches({.build = ref_label, .axes = {{"side", "L"}}}));
}

}  // namespace ks
