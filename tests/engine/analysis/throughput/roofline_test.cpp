#include "engine/analysis/throughput/roofline.h"

#include <gmock/gmock.h>

#include "engine/analysis/throughput/roofs.h"
#include "engine/analysis/throughput/template_sweep.h"
#include "engine/analysis/throughput/throughput.h"
#include "tests/support/results.h"
#include "tests/support/trace_builder.h"

namespace ks::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Roofline, FindsTheRoofsOfAnIdealDevice) {
  const MeasuredRoofs roofs = measure_roofs(readings_of(ideal_intensity_sweep()), "Test device");
  EXPECT_EQ(roofs.bytes_per_s, 1e12);
  ASSERT_EQ(roofs.compute.size(), 2U);
  EXPECT_EQ(roofs.compute[0].type, "F32");
  EXPECT_EQ(roofs.compute[0].flops_per_s, 8e12);
  EXPECT_EQ(roofs.compute[1].flops_per_s, 2e12);
}

TEST(Roofline, ASweepThatStaysBoundByMemoryGivesNoArithmeticRoof) {
  std::vector<Reading> readings = readings_of(ideal_intensity_sweep());
  keep_matching(readings, Filter("T=F32 Ops<=4"));
  EXPECT_TRUE(measure_roofs(readings, "Test device").compute.empty());
}

TEST(Roofline, PlacesAnotherBenchmarkUnderRoofsThatTheFilterHides) {
  Dataset data = ideal_intensity_sweep();
  Measurement her = timed("her", {}, 1e-3);
  her.metrics.set(bandwidth_metric, 0.8e12);
  her.metrics.set(flop_rate_metric, 0.4e12);
  data.measurements.push_back(her);
  const SeriesChart chart = analyse_roofline(data, Filter("her"));
  ASSERT_EQ(chart.series.size(), 1U);
  EXPECT_EQ(chart.series[0].points[0].x, 0.5);
  EXPECT_EQ(chart.series[0].points[0].y, 400);
  EXPECT_THAT(chart.findings, Contains(HasSubstr("80% of the memory roof")));
  EXPECT_THAT(chart.findings,
              Contains(HasSubstr("F32 peaks at 8.00 TFLOP/s, so it is bound by memory below 8 ")));
}

TEST(Roofline, SaysWhatItNeeds) {
  EXPECT_THAT(analyse_roofline(small_offset_study()).missing_data, HasSubstr("both bytes and flops"));
  EXPECT_THAT(analyse_roofline(ideal_intensity_sweep(), Filter("nothing")).missing_data, HasSubstr("filter"));
}

TEST(TemplateSweep, ReadsOnlyTheOutermostArguments) {
  EXPECT_THAT(template_arguments("void ns::f<vec<float, 2u>, 256, 8u, (int)3>(vec<float, 2u>*)"),
              ElementsAre("vec<float, 2u>", "256", "8", "3"));
  EXPECT_THAT(template_arguments("f<int, 2"), ElementsAre());
  EXPECT_THAT(template_arguments("plain(int)"), ElementsAre());
}

TEST(TemplateSweep, ATemplateWithThousandsOfArgumentsIsNoSweep) {
  std::string arguments;
  for (int i = 0; i < 2000; ++i) arguments += "1, ";
  Dataset data;
  for (int step = 1; step <= 5; ++step)
    add_dispatch(data, "f<" + arguments + std::to_string(step) + ">()", 0, 10);
  EXPECT_TRUE(template_sweep_readings(data).empty());
}

TEST(TemplateSweep, CountsMixbenchsBytesAndOperations) {
  Dataset data;
  DispatchTable& table = data.dispatches;
  table.push_back({0, 1000, unknown_time,
                   table.names.intern("void benchmark_func<__half2, 256, 8u, 3u>(__half2, __half2*)"),
                   table.lanes.intern({"GPU 0", "queue 0"}),
                   table.launches.intern({.grid = {10, 1, 1}, .block = {256, 1, 1}})});
  const auto readings = template_sweep_readings(data);
  ASSERT_EQ(readings.size(), 1U);
  EXPECT_EQ(readings[0].axes.label(), "T=half2 Block=256 Granularity=8 N=3");
  // 20,480 elements of 4 bytes, with 7 operations on each of two halves, in a microsecond.
  EXPECT_DOUBLE_EQ(readings[0][bandwidth_metric].value_or(0), 81920e6);
  EXPECT_DOUBLE_EQ(readings[0][flop_rate_metric].value_or(0), 286720e6);
}

TEST(TemplateSweep, AnyTemplateSweptOverANumberIsPlottedButAFewInstancesAreNot) {
  Dataset data;
  for (int unroll = 1; unroll <= 5; ++unroll) {
    EXPECT_NE(analyse_throughput(data).chart.missing_data, "");
    add_dispatch(data, "void stencil<float, " + std::to_string(unroll) + ">(float*)", 0,
                 Nanoseconds{5000} * unroll);
  }
  const SeriesChart chart = analyse_throughput(data).chart;
  EXPECT_EQ(chart.title, "Time of stencil against Arg2 on GPU 0");
  EXPECT_DOUBLE_EQ(chart.series.at(0).points.back().y, 25);
}

}  // namespace
}  // namespace ks::test
