#include <array>
#include <cmath>

#include "engine/import/benchmarks/run_name.h"
#include "tests/engine/import/benchmarks/reading.h"

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string split_name_label(std::string_view name) {
  const auto run = benchmarks::split_run_name(name);
  return run.benchmark + " | " + run.axes.label();
}

TEST(RunNames, TemplateArgumentsAndNumbersBecomeAxesButOptionsDoNot) {
  EXPECT_EQ(split_name_label("sort<int, std::pair<int, int>>/8/16/iterations:10/manual_time/threads:4"),
            "sort | T=int T2=std::pair<int, int> Arg=8 Arg2=16 threads=4");
  EXPECT_EQ(split_name_label("Fixture/gpu::copy/size:8/min_time:0.500"), "Fixture/gpu::copy | size=8");
  EXPECT_EQ(split_name_label("unclosed<int/8"), "unclosed<int/8 | ");
}

TEST(RunNames, RocPrimsJsonAndTextNamesAgree) {
  const char* expected = "device_scan | value_type=custom_type<int,double> cfg.bs=256 cfg.method=a::b";
  EXPECT_EQ(split_name_label(R"({"lvl":"device","algo":"scan","value_type":"custom_type<int,double>",)"
                             R"("cfg":{"bs":256,"method":"a::b"}}/manual_time)"),
            expected);
  EXPECT_EQ(
      split_name_label("{lvl:device,algo:scan,value_type:custom_type<int,double>,cfg:{bs:256,method:a::b}}"),
      expected);
}

TEST(RunNames, RocPrimsDefaultNamesAreOneBenchmarkWithUnnamedAxes) {
  EXPECT_EQ(split_name_label("device,scan,false,custom_type<int,double>,default_config/manual_time"),
            "device_scan | T=false T2=custom_type<int,double> cfg=default_config");
  EXPECT_EQ(split_name_label("block,reduce,rocprim::half,0.500000,<256,4>/iterations:10/manual_time"),
            "block_reduce | T=rocprim::half T2=0.5 cfg=<256,4>");
  EXPECT_EQ(split_name_label("device,4,uint32_t,batch_memcpy,1000,default_config"),
            "device_batch_memcpy | T=4 T2=uint32_t T3=1000 cfg=default_config");
}

TEST(RunNames, HipCubsKeysAreAxesInsideAndAfterTheBrackets) {
  EXPECT_EQ(
      split_name_label("device_select<data_type:unsigned int,op:hipcub::Sum>.(probability:0.25)/manual_time"),
      "device_select | data_type=unsigned int op=hipcub::Sum probability=0.25");
  EXPECT_EQ(split_name_label("block_scan<block_size: 64>.sub_algorithm_name:inclusive"),
            "block_scan | block_size=64 sub_algorithm_name=inclusive");
  EXPECT_EQ(split_name_label("encode<data_type:int>.(range:[1, 10])"),
            "encode | data_type=int range=[1, 10]");
}

/// One report of two repetitions, their aggregates, a fit and a failure, as each reporter prints it.
constexpr std::array<std::string_view, 3> gbench_reports{
    R"({"context": {"num_cpus": 2, "hdp_name": "Test GPU"}, "benchmarks": [
{"name": "copy/8", "run_type": "iteration", "repetitions": 2, "iterations": 5, "real_time": 1, "time_unit": "ms", "bytes_per_second": 2048},
{"name": "copy/8", "run_type": "iteration", "repetitions": 2, "iterations": 5, "real_time": 3, "time_unit": "ms", "odd": NaN},
{"name": "copy/8_mean", "run_name": "copy/8", "run_type": "aggregate", "real_time": 2, "time_unit": "ms"},
{"name": "copy/8_cv", "run_name": "copy/8", "run_type": "aggregate", "real_time": 0.7, "time_unit": "ms"},
{"name": "copy_BigO", "run_name": "copy", "run_type": "aggregate", "real_coefficient": 1, "big_o": "N"},
{"name": "broken", "error_occurred": true, "error_message": "no memory", "real_time": 0, "time_unit": "ns"},
{"name": "rolling_mean", "run_type": "iteration", "iterations": 7, "real_time": 40, "time_unit": "ns"}]})",
    R"([HIP] Device name: Test GPU
Run on (2 X 3000 MHz CPU s)
name,iterations,real_time,cpu_time,time_unit,bytes_per_second,items_per_second,label,error_occurred,error_message,"odd"
"copy/8",5,1,9,ms,2048,,,,,1
"copy/8",5,3,9,ms,,,,,,1
"copy/8_mean",2,2,9,ms,,,,,,1
"copy/8_stddev",2,1.4,0,ms,,,,,,1
"copy/8_cv",2,0.7,0,,,,,,,1
"copy_BigO",,1,1,N,,,,,,
"copy_RMS",,0.1,0.1,,,,,,,
"broken",,,,,,,,true,"no memory"
"rolling_mean",7,40,41,ns,,,,,,
)",
    R"([HIP] Device name: Test GPU
-----------------------------------------------------
Benchmark           Time             CPU   Iterations UserCounters...
-----------------------------------------------------
copy/8           1.00 ms         9.00 ms            5 bytes_per_second=2Ki/s
the program says hello
copy/8           3.00 ms         9.00 ms            5
copy/8_mean      2.00 ms         9.00 ms            2
copy/8_stddev    1.41 ms        0.000 ms            2
copy/8_cv       70.71 %          0.00 %             2
copy_BigO        1.00 N          1.00 N
copy_RMS           10 %            10 %
broken     ERROR OCCURRED: 'no memory'
rolling_mean     40.0 ns         41.0 ns            7
)"};

TEST(GoogleBenchmark, RepetitionsAreSamplesAndSummariesAndFailuresAreNoMeasurements) {
  for (const std::string_view report : gbench_reports) {
    const Dataset data = benchmarks_in(report);
    SCOPED_TRACE(data.format);
    ASSERT_THAT(configurations_of(data), ElementsAre("copy Arg=8", "rolling_mean"));
    const Measurement& copy = data.measurements[0];
    EXPECT_EQ(copy.device, "Test GPU");
    EXPECT_THAT(copy.samples_s, ElementsAre(1e-3, 3e-3));
    EXPECT_THAT(copy.time_s, is_figure(2e-3));
    EXPECT_THAT(copy.noise, is_figure(std::sqrt(0.5)));
    EXPECT_THAT(copy[bandwidth_metric], is_figure(1024));
    EXPECT_THAT(data.measurements[1].time_s, is_figure(40e-9));
    EXPECT_THAT(warning_lines_of(data), ElementsAre(HasSubstr("no memory")));
  }
}

TEST(GoogleBenchmark, AReportOfOnlyAggregatesSaysHowToRecordBetter) {
  const Dataset data = benchmarks_in(
      "Benchmark Time CPU Iterations\ncopy_mean 2.0 ms 2.0 ms 3\ncopy_stddev 0.1 ms 0.1 ms 3\n");
  EXPECT_THAT(data.measurements, ElementsAre());
  EXPECT_THAT(warning_lines_of(data), ElementsAre(HasSubstr("aggregates_only")));
}

TEST(GoogleBenchmark, AUsersStatisticIsToldFromABenchmarkWithALongerName) {
  std::string text;
  for (const char* name : {"copy", "copy_mean", "copy_stddev", "copy_max", "copy_fast", "copy_fast_mean"}) {
    text += std::string(name) + " 1 ms 1 ms 2\n";
  }
  EXPECT_THAT(configurations_of(benchmarks_in(text)), ElementsAre("copy", "copy_fast"));
}

TEST(GoogleBenchmark, RunsThatOnlyShareANameAreBothKept) {
  const Dataset data = benchmarks_in("scan 1 ms 1 ms 9\nscan 5 ms 5 ms 9\nscan/real_time 6 ms 6 ms 9\n");
  EXPECT_THAT(configurations_of(data), ElementsAre("scan", "scan", "scan Timing=real_time"));
  EXPECT_THAT(warning_lines_of(data), ElementsAre(HasSubstr("2: a row repeats an earlier configuration")));
}

TEST(GoogleBenchmark, OldAndTabularCountersGiveRates) {
  const Dataset old = benchmarks_in(
      "Benchmark  Time(ns)  CPU(ns) Iterations\nsort<long long>/4  120  130  500  2GB/s  3M items/s\n");
  EXPECT_THAT(configurations_of(old), ElementsAre("sort T=long long Arg=4"));
  EXPECT_THAT(old.measurements.at(0).time_s, is_figure(120e-9));
  EXPECT_THAT(old.measurements.at(0)[bandwidth_metric], is_figure(2.0 * (1 << 30)));
  EXPECT_THAT(old.measurements.at(0)[item_rate_metric], is_figure(3.0 * (1 << 20)));

  const Dataset tabular =
      benchmarks_in("Benchmark Time CPU Iterations BW (GB/s) FLOPS\ngemm 1 ms 1 ms 9 1.5k/s 2.5T/s\n");
  EXPECT_THAT(tabular.measurements.at(0)[bandwidth_metric], is_figure(1.5e12));
  EXPECT_THAT(tabular.measurements.at(0)[flop_rate_metric], is_figure(2.5e12));
}

TEST(GoogleBenchmark, ZeroTimesAndDamagedRowsAreNamed) {
  const Dataset data = benchmarks_in("a/1 0.000 ns 0.000 ns 1000\na/2 2.00 ns 2.00 ns 1000\na/3 3.0");
  EXPECT_THAT(configurations_of(data), ElementsAre("a Arg=2"));
  EXPECT_THAT(warning_lines_of(data),
              ElementsAre(HasSubstr("1: the time is \"0.000 ns\""), HasSubstr("3: row is cut off")));
}

TEST(GoogleBenchmark, JsonIsFoundAmongOtherOutputWhichIsReadToo) {
  const Dataset data = benchmarks_in(R"(Running the benchmarks
{
  "benchmarks": [{"name": "caf\u00e9 \ud83d\ude00", "real_time": 2, "time_unit": "us"},]
}
Benchmark Time CPU Iterations
fill 3 us 3 us 9
fill/2 oops
)");
  EXPECT_THAT(configurations_of(data), ElementsAre("café 😀", "fill"));
  EXPECT_THAT(warning_lines_of(data), ElementsAre(HasSubstr("7: row is cut off or damaged")));
}

TEST(GbenchJson, ANameWithHalfASurrogatePairIsKeptAsWritten) {
  const Dataset data = benchmarks_in(
      R"({"benchmarks": [{"name": "a\ud83d\u00e9\ud83d\ude00", "real_time": 1, "time_unit": "ms"}]})");
  EXPECT_THAT(configurations_of(data), ElementsAre(R"(a\ud83d\u00e9\ud83d\ude00)"));
}

TEST(GbenchJson, AMissingTimeIsNotQuotedAsItsUnit) {
  const Dataset data =
      benchmarks_in(R"({"benchmarks": [{"name": "a", "real_time": null, "time_unit": "ms"}]})");
  EXPECT_THAT(warning_lines_of(data), ElementsAre("1: the time is empty; skipped"));
}

}  // namespace
}  // namespace ks::test
