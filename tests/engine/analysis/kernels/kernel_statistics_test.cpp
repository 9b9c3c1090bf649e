#include "engine/analysis/kernels/kernel_statistics.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/analysis/kernels/dispatch_summary.h"
#include "engine/base/error.h"
#include "tests/support/trace_builder.h"

namespace ks {
namespace {

Dataset three_kernel_trace() {
  Dataset data;
  data.measurements = {{.benchmark = "prefix_sum", .axes = {{"T", "I8"}}},
                       {.benchmark = "prefix_sum", .axes = {{"T", "F32"}}}};
  test::add_dispatch(data, "void scan<char>()", 100, 110,
                     {.queued = 96, .bytes = 50, .measurement = MeasurementId{0}});
  test::add_dispatch(data, "_Z4scanIcEvv", 200, 230, {.queued = 192, .measurement = MeasurementId{0}});
  test::add_dispatch(data, "_Z4scanIfEvv", 300, 400, {.measurement = MeasurementId{1}});
  test::add_dispatch(data, "init", 50, 50);
  test::add_dispatch(data, "Memcpy HtoD", 0, 1000, {.activity = Activity::copy});
  return data;
}

std::vector<std::string> kernels_found(const KernelQuery& query) {
  std::vector<std::string> names;
  for (const auto& kernel : kernel_statistics(three_kernel_trace(), query)) names.push_back(kernel.name);
  return names;
}

TEST(DispatchSummary, CountsKernelsOfAnyLengthAndNoCopies) {
  const auto summary = summarize_dispatches(three_kernel_trace().dispatches).value();
  EXPECT_EQ(summary.count, 4U);
  EXPECT_EQ(summary.kernels, 3U);
  EXPECT_EQ(summary.sum_ns, 140);
  EXPECT_EQ(summary.span_ns, 350);
  EXPECT_EQ(summary.median_launch_latency_ns, 6);
}

TEST(DispatchSummary, IsEmptyWithoutKernels) {
  Dataset data;
  test::add_dispatch(data, "Memcpy HtoD", 0, 1000, {.activity = Activity::copy});
  EXPECT_FALSE(summarize_dispatches(data.dispatches));
}

TEST(DispatchSummary, AbsurdDurationsDoNotWrapAround) {
  Dataset data;
  for (int i = 0; i < 3; ++i) test::add_dispatch(data, "k", -max_time, max_time);
  EXPECT_EQ(summarize_dispatches(data.dispatches).value().sum_ns, INT64_MAX);
}

TEST(KernelStatistics, SpellingsOfOneKernelAreCountedTogetherLongestTotalFirst) {
  const auto kernels = kernel_statistics(three_kernel_trace());
  ASSERT_EQ(kernels.size(), 3U);
  EXPECT_EQ(kernels[0].name, "void scan<float>()");
  EXPECT_FALSE(kernels[0].median_launch_latency_ns);
  const KernelStatistics& scan = kernels[1];
  EXPECT_EQ(scan.count, 2U);
  EXPECT_THAT((std::array{scan.sum_ns, scan.min_ns, scan.median_ns, scan.max_ns}),
              testing::ElementsAre(40, 10, 20, 30));
  EXPECT_EQ(scan.median_launch_latency_ns, 6);
  EXPECT_EQ(scan.bytes_per_s, 5e9);
  EXPECT_EQ(scan.longest_row, 1U);
}

TEST(KernelStatistics, InstancesOfATemplateCanBeGrouped) {
  EXPECT_THAT(kernels_found({.grouping = KernelGrouping::kernel_template}),
              testing::ElementsAre("scan", "init"));
}

TEST(KernelStatistics, ASpanKeepsWhatReachesIntoIt) {
  EXPECT_THAT(kernels_found({.span = TimeSpan{50, 300}}), testing::ElementsAre("void scan<char>()", "init"));
}

TEST(KernelStatistics, TheFilterLooksAtNamesAndAtMeasurements) {
  EXPECT_THAT(kernels_found({Filter("float")}), testing::ElementsAre("void scan<float>()"));
  EXPECT_THAT(kernels_found({Filter("prefix scan T=I8")}), testing::ElementsAre("void scan<char>()"));
  EXPECT_THAT(kernels_found({Filter("-prefix")}), testing::ElementsAre("init"));
  EXPECT_THAT(kernels_found({Filter("prefix -char")}), testing::ElementsAre("void scan<float>()"));
}

TEST(KernelStatistics, TheTableShowsShortNamesAndItsCsvWholeOnes) {
  const Table table = kernel_table(kernel_statistics(three_kernel_trace()));
  EXPECT_EQ(table.rows[0][0].text, "scan<float>");
  EXPECT_THAT(to_csv(table), testing::HasSubstr("\nvoid scan<float>(),1,100,"));
}

TEST(KernelStatistics, CountingStopsWhenAsked) {
  std::stop_source source;
  source.request_stop();
  EXPECT_THROW(kernel_statistics(three_kernel_trace(), {}, source.get_token()), Cancelled);
}

}  // namespace
}  // namespace ks
