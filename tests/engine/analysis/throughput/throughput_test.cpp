#include "engine/analysis/throughput/throughput.h"

#include <gmock/gmock.h>

#include "tests/support/failures.h"
#include "tests/support/results.h"

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> labels_of_series(const SeriesChart& chart) {
  std::vector<std::string> labels;
  for (const Series& series : chart.series) labels.push_back(series.label);
  return labels;
}

/// The leading dimension follows N, as it does in BLAS benchmarks.
Dataset her_on_two_devices() {
  Dataset data{.devices = {{"Ours", 3e12, 2.5e12, 60e12}}};
  for (const std::string device : {"Ours", "Theirs"}) {
    for (const std::string type : {"f32_c", "f64_c"}) {
      for (const std::string n : {"2048", "4096", "6144"}) {
        Measurement m = timed("her", {{"T", type}, {"lda", n}, {"N", n}, {"uplo", "L"}}, 1e-4);
        m.device = device;
        m.metrics = {{&bandwidth_metric, 1.5e12}, {&flop_rate_metric, 1.5e12}};
        data.measurements.push_back(m);
      }
    }
  }
  return data;
}

TEST(Throughput, DefaultsToBandwidthAgainstTheSizeWithASeriesPerDeviceAndType) {
  const SeriesChart chart = analyse_throughput(her_on_two_devices()).chart;
  EXPECT_EQ(chart.title, "Bandwidth of her against N on Ours and Theirs");
  EXPECT_EQ(chart.y.label, "Bandwidth (GB/s)");
  EXPECT_EQ(chart.x.scale, Scale::linear);
  EXPECT_THAT(labels_of_series(chart),
              ElementsAre("Ours, f32_c", "Ours, f64_c", "Theirs, f32_c", "Theirs, f64_c"));
  EXPECT_EQ(chart.series[0].points[0].y, 1500);
  EXPECT_NE(chart.series[0].dash, chart.series[2].dash);
}

TEST(Throughput, DrawsThePeakAndTheMeasuredCopy) {
  const auto ceilings = analyse_throughput(her_on_two_devices()).chart.ceilings;
  ASSERT_EQ(ceilings.size(), 2U);
  EXPECT_EQ(ceilings[0].label, "Theoretical peak on Ours, 3.00 TB/s");
  EXPECT_EQ(ceilings[0].level, 3000);
  EXPECT_EQ(ceilings[1].level, 2500);
  EXPECT_TRUE(ceilings[1].is_measured);
}

TEST(Throughput, UtilizationNeedsAPeakAndSaysWhatItLeftOut) {
  const SeriesChart chart = analyse_throughput(her_on_two_devices(), {.metric = "utilization"}).chart;
  ASSERT_EQ(chart.series.size(), 2U);
  EXPECT_DOUBLE_EQ(chart.series[0].points[0].y, 50);
  EXPECT_THAT(chart.caption, HasSubstr("6 results with no bandwidth utilization"));
}

TEST(Throughput, APeakFarAboveThePointsIsNamedAndNotDrawn) {
  const SeriesChart chart = analyse_throughput(her_on_two_devices(), {.metric = "GFLOP/s"}).chart;
  EXPECT_TRUE(chart.ceilings.empty());
  EXPECT_THAT(chart.caption, HasSubstr("60.00 TFLOP/s"));
}

TEST(Throughput, ASplitJoinsMediansOverTheOtherAxesAndSaysSo) {
  const SeriesChart chart =
      analyse_throughput(small_offset_study(), {.metric = "time", .split = "offsett"}).chart;
  EXPECT_THAT(labels_of_series(chart), ElementsAre("OffsetT=I32", "OffsetT=U32", "OffsetT=I64"));
  ASSERT_EQ(chart.series[2].line.size(), 2U);
  EXPECT_EQ(chart.y.label, "Time (µs)");
  EXPECT_DOUBLE_EQ(chart.series[2].line[0].y, 12);
  EXPECT_EQ(chart.series[2].points.size(), 4U);
  EXPECT_THAT(chart.caption, HasSubstr("medians over T"));
}

TEST(Throughput, AnAxisThatOnlySomeBenchmarksHaveDoesNotPartTheSeries) {
  Dataset data = small_offset_study();
  data.measurements.push_back(timed("copy", {{"Elements", "65536"}}, 1e-5));
  EXPECT_THAT(labels_of_series(analyse_throughput(data).chart), ElementsAre("scan", "copy"));
  EXPECT_THAT(labels_of_series(analyse_throughput(data, {.split = "T"}).chart),
              ElementsAre("no T", "I8", "I32"));
}

TEST(Throughput, ANoteOnMostResultsIsInTheCaption) {
  Dataset data = her_on_two_devices();
  for (Measurement& m : data.measurements) m.note = "bytes are counted once";
  data.measurements[0].note = "throttled";
  EXPECT_EQ(analyse_throughput(data).chart.caption, "uplo=L. Note on her: bytes are counted once.");
}

TEST(Throughput, ANoteThatBenchmarksShareIsGivenOnce) {
  Dataset data = her_on_two_devices();
  for (Measurement& m : data.measurements) {
    m.note = "bytes are counted once";
    if (m.device == "Theirs") m.benchmark = "syr";
  }
  EXPECT_EQ(analyse_throughput(data).chart.caption, "uplo=L. Note on her and syr: bytes are counted once.");
}

TEST(Throughput, TheCaptionSaysWhenALinePoolsOtherConfigurationsAtSomeSizes) {
  Dataset data = small_offset_study();
  const auto caption = [&] { return analyse_throughput(data, {.split = "OffsetT"}).chart.caption; };
  EXPECT_THAT(caption(), testing::Not(HasSubstr("differ along a line")));
  data.measurements.pop_back();
  EXPECT_THAT(caption(), HasSubstr("differ along a line"));
}

TEST(Throughput, RatesWithNoTimeAreDrawn) {
  Dataset data = her_on_two_devices();
  for (Measurement& m : data.measurements) m.time_s.reset();
  const SeriesChart chart = analyse_throughput(data).chart;
  ASSERT_EQ(chart.readings.size(), 12U);
  EXPECT_THAT(chart.y.label, HasSubstr("Bandwidth"));
  EXPECT_THAT(describe_reading(chart.readings[0]), HasSubstr("No time given"));
}

TEST(Throughput, NamedValuesBecomeCategoriesInTypeOrder) {
  const SeriesChart chart = analyse_throughput(small_offset_study(), {.axis = "T"}).chart;
  EXPECT_THAT(chart.x.categories, ElementsAre("I8", "I32"));
}

TEST(Throughput, OneResultWithNoAxesIsOnePoint) {
  const SeriesChart chart = analyse_throughput({.measurements = {timed("only", {}, 2e-3)}}).chart;
  ASSERT_EQ(chart.series.size(), 1U);
  EXPECT_THAT(chart.findings, ElementsAre("only takes 2.00 ms."));
}

TEST(Throughput, TheBestOfAPooledSeriesIsNamedByItsWholeConfiguration) {
  Dataset data;
  for (const std::string benchmark : {"scan", "sort"}) {
    for (int bins = 1; bins <= 30; ++bins) {
      for (const std::string n : {"100", "200"}) {
        Measurement m = timed(benchmark, {{"Elements", n}, {"Bins", std::to_string(bins)}}, 1e-4);
        m.metrics.set(bandwidth_metric, bins == 7 && n == "200" ? 2e12 : 1e12);
        data.measurements.push_back(m);
      }
    }
  }
  EXPECT_THAT(analyse_throughput(data, {.axis = "Elements"}).chart.findings,
              testing::Contains("scan reaches 2.00 TB/s at Elements=200 Bins=7."));
}

TEST(Throughput, AWrongResultIsNotPlotted) {
  Dataset data{.measurements = {timed("only", {}, 2e-3)}};
  data.measurements[0].verified = false;
  EXPECT_THAT(analyse_throughput(data).chart.missing_data, HasSubstr("needs timed benchmark results"));
}

TEST(Throughput, AnUnknownChoiceListsTheValidOnes) {
  const auto error_for = [](const ThroughputQuery& query) {
    return message_thrown_by([&] { check_throughput_query(small_offset_study(), query); });
  };
  EXPECT_THAT(error_for({.metric = "speed"}), HasSubstr("time, items, bandwidth, flops, utilization"));
  EXPECT_THAT(error_for({.metric = "flops"}), HasSubstr("it has time and items"));
  EXPECT_THAT(error_for({.split = "T,Size"}), HasSubstr("T, OffsetT and Elements"));
  EXPECT_THAT(error_for({.axis = "T", .split = "t"}), HasSubstr("split by another"));
}

}  // namespace
}  // namespace ks::test
