// The tools whose tables need only a short description, and what logs and names add to a row.
#include <fmt/format.h>

#include <array>
#include <random>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/sqlite/database.h"
#include "tests/engine/import/benchmarks/reading.h"

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(ToolTables, HipBlasLtCountsGibibytesAndAFailedCheckIsNoResult) {
  const std::string header = "[0]:m,total_gran,hipblaslt-Gflops,efficiency,hipblaslt-GB/s,us,atol,rtol\n";
  const Dataset data = benchmarks_in(header + "64,1,10,55.5,2,4.5,0.001,0.001\n" + header +
                                     "128,1,90,99.9,8,1.5,failed,failed\n");
  ASSERT_THAT(configurations_of(data), ElementsAre("hipblas M=64"));
  EXPECT_THAT(data.measurements[0][bandwidth_metric], is_figure(2.0 * (1 << 30)));
  ASSERT_THAT(warning_lines_of(data), ElementsAre(HasSubstr("4: the run gave a wrong result")));
  EXPECT_EQ(data.warnings[0].loss, Loss::failed);
}

TEST(ToolTables, CutlassGivesMillisecondsAndWhetherItWasVerified) {
  const Dataset data = benchmarks_in(
      "Problem,OperationKind,Operation,Disposition,Status,m,Flops,Runtime,GB/s,GFLOPs\n"
      "1,gemm,simt,passed,success,64,99,0.5,1,30\n2,gemm,simt,not_verified,success,96,99,0.75,1,30\n"
      "3,gemm,simt,incorrect,success,128,99,0.25,1,30\n");
  ASSERT_THAT(configurations_of(data), ElementsAre("gemm Operation=simt m=64", "gemm Operation=simt m=96"));
  EXPECT_THAT(data.measurements[0].time_s, is_figure(0.5e-3));
  EXPECT_THAT(data.measurements[0][bandwidth_metric], is_figure(1 << 30));
  EXPECT_EQ(data.measurements[0].verified, true);
  EXPECT_EQ(data.measurements[1].verified, std::nullopt);
}

TEST(ToolTables, PytestGivesTheMeanInTheHeadingsUnit) {
  const Dataset data = benchmarks_in(
      "Name (time in ms)      Min            Mean           StdDev     Outliers   Rounds\n"
      "test_sum[8-f32]   1.0000 (1.0)   2,000.0000 (1.0)   50.0000 (1.0)   1;2   12\n");
  ASSERT_THAT(configurations_of(data), ElementsAre("test_sum Arg=8 Arg2=F32"));
  EXPECT_THAT(data.measurements[0].time_s, is_figure(2));
  EXPECT_THAT(data.measurements[0].noise, is_figure(0.025));
  EXPECT_EQ(data.measurements[0].sample_count, 12);
}

TEST(ToolTables, GoogleBenchmarksComparisonKeepsItsChangeWhereTheTimesAreWholeNumbers) {
  const Dataset data = benchmarks_in(
      "Benchmark       Time       CPU    Time Old    Time New    CPU Old    CPU New\n"
      "a/1          +0.2500   +0.1000           0           0          0          0\n"
      "a/2          -0.1000   -0.1000           1           1          1          1\n"
      "b_pvalue      0.0100    0.0100    U Test, Repetitions: 9 vs 9\n"
      "b_mean       +0.5000   +0.5000         200         300        200        300\n"
      "b_stddev     +3.0000   +3.0000           1           4          1          4\n"
      "OVERALL_GEOMEAN  +0.1000   +0.1000       0           0          0          0\n");
  ASSERT_THAT(configurations_of(data), ElementsAre("a Arg=1", "a Arg=1", "a Arg=2", "a Arg=2", "b", "b"));
  const std::array ratios{1.25, 0.9, 1.5};
  for (std::size_t i = 0; i < ratios.size(); ++i)
    EXPECT_THAT(data.measurements[2 * i + 1].time_s,
                is_figure(data.measurements[2 * i].time_s.value_or(0) * ratios.at(i), 1e-6));
  EXPECT_THAT(warning_lines_of(data),
              testing::IsSupersetOf({HasSubstr("assumed ns"), HasSubstr("2: a time is printed as 0")}));
}

TEST(ToolTables, CcclsComparisonHasSecondsPercentagesAndExponents) {
  const Dataset data = benchmarks_in(
      "| N{io}[pow2] | NoiseRef | MeanRef | NoiseCmp | MeanCmp | Rel. Diff |\n| 20 | 2 | 0.5 | 4 | 0.25 | "
      "-50 |\n");
  ASSERT_THAT(configurations_of(data), ElementsAre("comparison N=2^20", "comparison N=2^20"));
  EXPECT_EQ(std::tuple(data.measurements[1].build, data.measurements[1].time_s, data.measurements[1].noise),
            std::tuple(cmp_label, 0.25, 0.04));
}

TEST(ToolTables, CcclsTuningDatabaseHasAVariantAxis) {
  const TemporaryFolder folder;
  sqlite::Database::open_for_writing(folder / "tuning.db")
      .execute(R"(CREATE TABLE subbenches(algorithm, bench);
    CREATE TABLE "a""b"(ctk, gpu, variant, elapsed, center, bw, samples, "N{io}[pow2]");
    INSERT INTO "a""b" VALUES('13.0', 'Card', 'ipt_4', 9, 0.002, 0.5, x'00ff', '10');)");
  const Dataset data = load({folder / "tuning.db"});
  ASSERT_THAT(configurations_of(data), ElementsAre("a\"b variant=ipt_4 N=1024"));
  EXPECT_EQ(std::tuple(data.measurements[0].device, data.measurements[0].time_s,
                       data.measurements[0][utilization_metric]),
            std::tuple("Card", 0.002, 0.5));
}

TEST(ToolTables, ALogsWarningReachesOnlyItsOwnState) {
  const Dataset data = benchmarks_in(R"(Run:  [1/2] fill [Device=0 Block Size=2^6]
Run:  [2/2] fill [Device=0 Block Size=2^7]
Warn: GPU throttled below threshold (1 MHz / 2 MHz) (50% < 75%) on sample 3. Pausing.
Warn: GPU throttled below threshold (1 MHz / 3 MHz) (33% < 75%) on sample 4. Pausing.
## fill
| Block Size | Samples | GPU Time | bytes_per_second |
|   2^6 = 64 |      5x | 1.000 ms |             4000 |
|  2^7 = 128 |      5x | 1.000 ms |             8000 |
)");
  ASSERT_EQ(data.measurements.size(), 2U);
  EXPECT_EQ(data.measurements[0].note, "");
  EXPECT_EQ(data.measurements[1].note, "GPU throttled below threshold");
  EXPECT_EQ(data.measurements[1][bandwidth_metric], 8000);
}

TEST(ToolTables, ARowAfterALongLogIsReadAndOneAfterAHeadingIsNamed) {
  std::string text = "| T | Samples | GPU Time | Noise |\n| I32 | 5x | 1.000 us | 1.00% |\n";
  for (int i = 0; i < 40; ++i) text += "still warming up\n";
  const Dataset data =
      benchmarks_in(text + "| I64 | 5x | 2.000 us | 1.00% |\n\n# More\n| F32 | 5x | 2.000 us | 1.00% |\n");
  EXPECT_THAT(configurations_of(data), ElementsAre("results T=I32", "results T=I64"));
  EXPECT_THAT(warning_lines_of(data), testing::Contains(HasSubstr("46: a row has no header")));
}

TEST(ToolTables, NvbenchsColumnsInAnyOrderKeepTheColdSampleCount) {
  constexpr std::array<std::pair<const char*, const char*>, 10> columns{{{"Benchmark", "fill"},
                                                                         {"Device Name", "Card"},
                                                                         {"Skipped", "No"},
                                                                         {"Samples", "900"},
                                                                         {"CPU Time (sec)", "0.002"},
                                                                         {"Noise", "0.3"},
                                                                         {"GPU Time (sec)", "0.001"},
                                                                         {"Noise", "0.1"},
                                                                         {"Samples", "640"},
                                                                         {"Batch GPU (sec)", "0.0008"}}};
  std::mt19937 random(7);
  auto order = columns;
  for (int round = 0; round < 200; ++round, std::ranges::shuffle(order, random)) {
    std::string header;
    std::string row;
    for (const auto& [name, cell] : order) {
      header += fmt::format("{},", name);
      row += fmt::format("{},", cell);
    }
    const Measurement read = benchmarks_in(fmt::format("{}\n{}\n", header, row)).measurements.at(0);
    EXPECT_EQ(read.sample_count, 900) << header << '\n' << row;
    // Each time with the other's noise after it is a table that nvbench could have printed.
    const bool passes_for_native =
        row.find("0.001,0.3,") != std::string::npos && row.find("0.002,0.1,") != std::string::npos;
    EXPECT_EQ(read.noise, passes_for_native ? 0.3 : 0.1) << header << '\n' << row;
  }
}

TEST(ToolTables, ShiftsAndFormulasInANameAreAxes) {
  const Dataset data = benchmarks_in(
      "sort,keys,int8_t,1 << 20/manual_time 5 us 6 us 9 gpu_noise=31m\nup/log2(N):8 5 us 6 us 9\n");
  ASSERT_THAT(configurations_of(data),
              ElementsAre("sort subalgo=keys T=int8_t elements=2^20", "up log2(N)=8"));
  EXPECT_THAT(data.measurements[0].noise, is_figure(0.031));
}

}  // namespace
}  // namespace ks::test
