// Real pages and files, with values that were computed apart from this program.
#include <algorithm>
#include <array>
#include <iterator>
#include <map>

#include "engine/base/files.h"
#include "engine/base/statistics.h"
#include "engine/base/text.h"
#include "engine/import/load.h"
#include "tests/engine/import/benchmarks/reading.h"
#include "tests/support/paths.h"

namespace ks::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

std::vector<Measurement> rows_of_benchmark(const Dataset& data, std::string_view name) {
  std::vector<Measurement> rows;
  std::ranges::copy_if(data.measurements, std::back_inserter(rows),
                       [&](const Measurement& row) { return row.benchmark == name; });
  return rows;
}

std::map<std::string, int> count_reported(const std::vector<Measurement>& rows) {
  std::map<std::string, int> counts;
  for (const Measurement& row : rows) {
    if (row.build == ref_label) ++counts[row.reported];
  }
  return counts;
}

/// Checks the count, and the least, median and greatest ratio to I32.
void expect_offset_ratios(const std::vector<Measurement>& rows, std::string_view type, std::size_t count,
                          std::array<double, 3> expected) {
  std::map<std::string, double> baseline;
  for (const Measurement& row : rows) {
    if (row.axes.find("OffsetT") == "I32")
      baseline[row.axes.without("OffsetT").key()] = row.time_s.value_or(0);
  }
  std::vector<double> ratios;
  for (const Measurement& row : rows) {
    if (row.axes.find("OffsetT") != type) continue;
    ratios.push_back(row.time_s.value_or(0) / baseline.at(row.axes.without("OffsetT").key()));
  }
  ASSERT_EQ(ratios.size(), count) << type;
  EXPECT_THAT((std::array{std::ranges::min(ratios), median(ratios), std::ranges::max(ratios)}),
              testing::Pointwise(DoubleNear(0.00005), expected))
      << rows[0].benchmark << ' ' << type;
}

TEST(BenchmarkSamples, TheOffsetTypePageGivesItsFiveTables) {
  KS_SKIP_WITHOUT_SAMPLES();
  const Dataset data = load({sample_path("h100-offset-types.txt")});
  ASSERT_EQ(data.measurements.size(), 1692U);
  EXPECT_NEAR(total_time_s(data.measurements), 1.197264992, 1e-10);
  EXPECT_THAT(warning_lines_of(data), ElementsAre(HasSubstr("assumed µs"), "303: row has no times; skipped",
                                                  HasSubstr("514: row is cut off")));
  EXPECT_EQ(configurations_of(data)[1], "exclusive_scan_max T=I8 OffsetT=U32 Elements=2^16");
  EXPECT_EQ(data.measurements[0].device, "NVIDIA H100");

  const auto expect = [&](const char* name, std::size_t count, std::array<double, 3> u32,
                          std::array<double, 3> i64, std::array<double, 3> u64) {
    const auto rows = rows_of_benchmark(data, name);
    expect_offset_ratios(rows, "U32", count, u32);
    expect_offset_ratios(rows, "I64", count, i64);
    expect_offset_ratios(rows, "U64", count, u64);
  };
  expect("exclusive_scan_max", 32, {0.9480, 0.9999, 1.0513}, {0.9509, 0.9995, 1.0361},
         {0.9393, 0.9996, 1.0504});
  expect("exclusive_scan_sum", 32, {0.9515, 0.9994, 1.0482}, {0.9616, 0.9996, 1.0564},
         {0.9483, 1.0000, 1.0604});
  expect("exclusive_scan_by_key", 159, {0.8929, 1.0004, 1.0635}, {0.9709, 1.0373, 1.3551},
         {0.9634, 1.0378, 1.3484});
  expect("select_flagged", 168, {0.9562, 1.0000, 1.0577}, {0.9015, 1.1015, 1.9105}, {0.8928, 1.1001, 1.9125});
  expect("select_if", 32, {0.9569, 0.9932, 1.0604}, {0.9308, 1.1995, 1.8996}, {0.9534, 1.2098, 1.8996});
}

TEST(BenchmarkSamples, TheScanByKeyPageGivesAComparisonAndTwoResultTables) {
  KS_SKIP_WITHOUT_SAMPLES();
  const Dataset data = load({sample_path("h100-scan-by-key.txt")});
  EXPECT_THAT(warning_lines_of(data), ElementsAre());
  ASSERT_EQ(data.measurements.size(), 320U + 80 + 640);

  const auto pairs = rows_of_benchmark(data, "comparison");
  EXPECT_THAT(count_reported(pairs), ElementsAre(Pair("FAIL", 110), Pair("PASS", 50)));
  EXPECT_NEAR(total_time_s(pairs), 0.26596273, 1e-10);
  std::vector<double> percent;
  for (std::size_t i = 0; i < pairs.size(); i += 2) {
    percent.push_back(100 * (pairs[i + 1].time_s.value_or(0) / pairs[i].time_s.value_or(1) - 1));
  }
  // The page's own figures come from times that it then rounded.
  EXPECT_THAT((std::array{std::ranges::min(percent), median(percent), std::ranges::max(percent)}),
              testing::Pointwise(DoubleNear(0.03), std::array{-9.81, 1.74, 12.49}));
  EXPECT_EQ(std::ranges::count_if(percent, [](double change) { return change > 5; }), 28);
  EXPECT_EQ(std::ranges::count_if(percent, [](double change) { return change > 10; }), 3);

  const auto two_types = rows_of_benchmark(data, "results");
  EXPECT_NEAR(total_time_s(two_types), 0.244228277, 1e-10);
  expect_offset_ratios(two_types, "I64", 40, {0.9688, 1.0028, 1.0727});
  const auto four_types = rows_of_benchmark(data, "results (2)");
  EXPECT_NEAR(total_time_s(four_types), 0.527238923, 1e-10);
  expect_offset_ratios(four_types, "U32", 160, {0.8836, 1.0000, 1.0298});
  expect_offset_ratios(four_types, "I64", 160, {0.9589, 1.0069, 1.0930});
  expect_offset_ratios(four_types, "U64", 160, {0.9553, 1.0072, 1.0925});

  // The first row moves 2^28 items of a one-byte key and twice a one-byte value.
  EXPECT_THAT(two_types[0][bandwidth_metric], is_figure(3.0 * (1 << 28) / 948.401e-6, 1e-5));
  EXPECT_THAT(two_types[0].noise, is_figure(0.0041));
  ASSERT_EQ(data.devices.size(), 1U);
  EXPECT_EQ(data.devices[0].name, "NVIDIA H100 PCIe");
  EXPECT_THAT(data.devices[0].peak_bytes_per_s, is_figure(2039e9, 2e-4));
}

TEST(BenchmarkSamples, TheRadixSortPageGivesTwoComparisonsAndNoneOfItsLogs) {
  KS_SKIP_WITHOUT_SAMPLES();
  const Dataset data = load({sample_path("b200-radix-sort-compare.txt")});
  EXPECT_THAT(warning_lines_of(data), ElementsAre());
  ASSERT_EQ(data.measurements.size(), 2U * (168 + 320));
  const auto keys = rows_of_benchmark(data, "cub.bench.radix_sort.keys.base");
  EXPECT_THAT(count_reported(keys), ElementsAre(Pair("FAST", 1), Pair("SAME", 167)));
  EXPECT_NEAR(total_time_s(keys), 1.347432613, 1e-10);
  const auto pairs = rows_of_benchmark(data, "cub.bench.radix_sort.pairs.base");
  EXPECT_THAT(count_reported(pairs), ElementsAre(Pair("FAST", 3), Pair("SAME", 314), Pair("SLOW", 3)));
  EXPECT_NEAR(total_time_s(pairs), 1.775158551, 1e-10);
  EXPECT_EQ(data.measurements.back().device, "NVIDIA B200");
}

TEST(BenchmarkSamples, TheHerOutputGivesItsTwentyRows) {
  KS_SKIP_WITHOUT_SAMPLES();
  const Dataset data = load({sample_path("hipblas-her.txt")});
  EXPECT_THAT(warning_lines_of(data), ElementsAre());
  ASSERT_EQ(data.measurements.size(), 20U);
  EXPECT_NEAR(total_time_s(data.measurements), 30963.1e-6, 1e-12);
  EXPECT_EQ(configurations_of(data)[0], "her T=f32_c uplo=L N=2048 incx=1 lda=2048");
  EXPECT_THAT(data.measurements[0].time_s, is_figure(19.8e-6));
  EXPECT_THAT(data.measurements[0][flop_rate_metric], is_figure(847.334e9));
  EXPECT_THAT(data.measurements[0][bandwidth_metric], is_figure(848.575e9));
}

TEST(BenchmarkSamples, EveryPublicFileGivesItsTotals) {
  KS_SKIP_WITHOUT_SAMPLES();
  const auto folder = sample_path("public/benchmarks");
  const std::string list = read_file(folder / "SOURCES.tsv");
  const auto lines = split(trim(list), '\n');
  ASSERT_GT(lines.size(), 1U);
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const auto fields = split(lines[i], '\t');
    const Dataset data = load({folder / fields[0]});
    EXPECT_EQ(parse_integer(fields[5]), std::ssize(data.measurements)) << fields[0];
    EXPECT_THAT(parse_real(trim(fields[6])), is_figure(total_time_s(data.measurements), 1e-9)) << fields[0];
  }
}

}  // namespace
}  // namespace ks::test
