#include "app/models/result_index.h"

#include "app/models/summary_text.h"
#include "app/models/sweep_axes.h"
#include "tests/app/window/window_test.h"

namespace ks::test {
namespace {

std::vector<std::string> indexed_cells(const Dataset& data, const ResultOrder& order) {
  const ResultIndex index = index_results(std::make_shared<const Dataset>(data), {}, order);
  const auto column = std::ranges::find(index.columns, order.column, &ResultColumn::key);
  std::vector<std::string> cells;
  for (const MeasurementId id : index.rows)
    cells.push_back(column->cell(data.measurements[index_of(id)]).text);
  return cells;
}

TEST(ResultIndex, AxesSortBySizeAndEmptyCellsComeLastBothWays) {
  Dataset data;
  data.measurements = {
      {.axes = {{"N", "1048576"}}}, {}, {.axes = {{"N", "900"}}}, {.axes = {{"N", "65536"}}}};
  EXPECT_THAT(indexed_cells(data, {"axis:N", false}), ElementsAre("900", "2^16", "2^20", ""));
  EXPECT_THAT(indexed_cells(data, {"axis:N", true}), ElementsAre("2^20", "2^16", "900", ""));
}

TEST(ResultIndex, AnAxisNamedLikeAFigureIsAColumnOfItsOwn) {
  Dataset data;
  data.measurements = {{.axes = {{"Time", "b"}}, .time_s = 1}, {.axes = {{"Time", "a"}}, .time_s = 2}};
  EXPECT_THAT(indexed_cells(data, {"axis:Time", false}), ElementsAre("a", "b"));
  EXPECT_THAT(indexed_cells(data, {":Time", false}), ElementsAre("1.00 s", "2.00 s"));
}

TEST(ResultColumns, OnlyThoseThatHoldSomethingAreShown) {
  const std::vector<Measurement> rows{
      {.benchmark = "a", .device = "X", .verified = true, .time_s = 1},
      {.benchmark = "a", .device = "X", .outcome = Outcome::skipped, .note = "too large"}};
  std::vector<std::string> names;
  for (const ResultColumn& column : result_columns(rows)) names.push_back(column.heading.name);
  EXPECT_THAT(names, ElementsAre("Benchmark", "Time", "Verified", "Outcome", "Reason"));
}

TEST(ResultColumns, TheTimeComesBeforeALongListOfAxes) {
  const std::vector<Measurement> rows{
      {.benchmark = "a", .axes = {{"A", "1"}, {"B", "1"}, {"C", "1"}, {"D", "1"}, {"E", "1"}}, .time_s = 1}};
  EXPECT_EQ(result_columns(rows).at(1).heading.name, "Time");
}

TEST(SweepAxes, DefaultsFollowTheDeviceAndAreMergedAcrossWorkloads) {
  const std::vector<WorkloadSpec> workloads{
      {.name = "a", .axes = {{"N", AxisSpec::Kind::integer, {"1000"}, {"10"}}}},
      {.name = "b", .axes = {{"N", AxisSpec::Kind::integer, {"200"}, {"10"}}}}};
  const SweepAxis on_gpu = merge_axes(workloads, false).at(0);
  EXPECT_THAT(on_gpu.defaults, ElementsAre("200", "1000"));
  EXPECT_TRUE(on_gpu.defaults_differ);
  const SweepAxis on_cpu = merge_axes(workloads, true).at(0);
  EXPECT_THAT(on_cpu.defaults, ElementsAre("10"));
  EXPECT_THAT(on_cpu.offered, ElementsAre("10", "200", "1000"));
  EXPECT_FALSE(on_cpu.defaults_differ);
}

TEST(SummaryText, LongerWaitsAreRoundedMoreCoarsely) {
  EXPECT_EQ(describe_wait(0.2), "1 s");
  EXPECT_EQ(describe_wait(59.7), "1 min 0 s");
  EXPECT_EQ(describe_wait(167), "2 min 40 s");
  EXPECT_EQ(describe_wait(3900), "1 h 5 min");
}

}  // namespace
}  // namespace ks::test
