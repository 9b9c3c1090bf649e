#include "tests/engine/import/benchmarks/reading.h"

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view fill_markdown = R"(# Devices

## [0] `Test GPU`
* Global Memory Bus Peak: 1000 GB/sec (4096-bit DDR @976MHz)

# Benchmark Results

## fill

### [0] Test GPU

| T{ct} |  Elements{io}  | Ratio | Samples | CPU Time | Noise  |  GPU Time  | Noise | Elem/s | GlobalMem BW | BWUtil | Samples | Batch GPU |
|-------|----------------|-------|---------|----------|--------|------------|-------|--------|--------------|--------|---------|-----------|
|   I32 |   2^16 = 65536 |   0.3 |    400x | 9.000 us | 20.00% | 512.000 ns | 2.50% | 128.0G | 512.000 GB/s | 51.20% |   9000x |  1.000 us |
|   F64 | 2^20 = 1048576 |   0.3 |      3x |  2.100 s |   inf% |    2.000 s |  inf% | 524.3K |   4.194 MB/s |  0.00% |      4x |   1.900 s |
)";

TEST(NvbenchMarkdown, ARowGivesItsColdGpuFigures) {
  const Dataset data = benchmarks_in(fill_markdown);
  EXPECT_THAT(configurations_of(data),
              ElementsAre("fill T=I32 Elements=2^16 Ratio=0.3", "fill T=F64 Elements=2^20 Ratio=0.3"));
  const Measurement& first = data.measurements.at(0);
  EXPECT_THAT(first.time_s, is_figure(512e-9));
  EXPECT_THAT(first.noise, is_figure(0.025));
  EXPECT_EQ(first.sample_count, 400);
  EXPECT_THAT(first[item_rate_metric], is_figure(128e9));
  EXPECT_THAT(first[bandwidth_metric], is_figure(512e9));
  EXPECT_THAT(first[utilization_metric], is_figure(0.512));
  EXPECT_EQ(data.measurements.at(1).noise, std::nullopt);
  EXPECT_THAT(data.devices, ElementsAre(Device{.name = "Test GPU", .peak_bytes_per_s = 1e12}));
  EXPECT_THAT(warning_lines_of(data), ElementsAre());
}

TEST(NvbenchMarkdown, TheLogTellsAxesFromSummariesAndNamesSkippedStates) {
  const Dataset data = benchmarks_in(R"(Run:  [1/2] fill [Device=0 Block Size=64]
Pass: Cold: 1.0ms GPU, 1.1ms CPU, 0.5s total GPU, 0.6s total wall, 500x
Run:  [2/2] fill [Device=0 Block Size=4096]
Skip: too many threads
## fill
### [0] Test GPU
| Block Size | Registers | Samples | GPU Time | Noise |
|         64 |        32 |    500x | 1.000 ms | 0.10% |
)");
  EXPECT_THAT(configurations_of(data), ElementsAre("fill Block Size=64"));
  EXPECT_THAT(warning_lines_of(data),
              ElementsAre("4: a skipped state has no measurement: \"too many threads\""));
}

TEST(NvbenchMarkdown, WithoutALogSummariesAreKnownByTheirUnitsAndPlace) {
  const Dataset data =
      benchmarks_in(R"(| Rows | (Rows) | Width | Items | Size | Waves | Samples | GPU Time | Elem/s |
| 2^10 | 1024 | 4 | 4096 | 16.000 KiB | 1 | 10x | 1.000 us | 4.096G |
| 2^11 | 2048 | 4 | 8192 | 32.000 KiB | 2 | 10x | 2.000 us | 4.096G |
)");
  EXPECT_THAT(configurations_of(data), ElementsAre("results Rows=1024 Width=4", "results Rows=2048 Width=4"));
  EXPECT_THAT(warning_lines_of(data), ElementsAre(HasSubstr("taken for a summary, not an axis: \"Items\"")));
}

TEST(NvbenchMarkdown, AnAxisThatEqualsTheElementCountStaysAnAxis) {
  const Dataset data = benchmarks_in(
      "| Length | Samples | GPU Time | Elem/s |\n| 1000 | 9x | 1.000 us | 1.000G |\n| 3000 | 9x | 1.500 us | "
      "2.000G |\n");
  EXPECT_THAT(configurations_of(data), ElementsAre("results Length=1000", "results Length=3000"));
}

TEST(NvbenchMarkdown, EqualGpusAndRepeatedTablesStayApart) {
  const std::string table = "| N | Samples | GPU Time |\n|---|---|---|\n| 1 | 5x | 2.000 us |\n\n";
  const Dataset data = benchmarks_in("## copy\n### [0] Test GPU\n" + table + "### [1] Test GPU\n" + table +
                                     "Once more:\n## copy\n### [0] Test GPU\n" + table);
  EXPECT_THAT(configurations_of(data), ElementsAre("copy N=1", "copy N=1", "copy (2) N=1"));
  EXPECT_EQ(data.measurements.at(1).device, "Test GPU [1]");
}

TEST(NvbenchMarkdown, OutputWithNoResultsSaysWhy) {
  const std::string log = "# Log\nRun:  [1/1] fill [Device=0 N=1]\nSkip: no memory\n";
  EXPECT_THAT(warning_lines_of(benchmarks_in(log + "## fill\nNo data -- check log.\n")),
              ElementsAre(HasSubstr("skipped every state"), HasSubstr("no memory")));
  EXPECT_THAT(warning_lines_of(benchmarks_in(log)), testing::Contains(HasSubstr("let the run finish")));
}

TEST(NvbenchCsv, EachBenchmarkGetsItsOwnAxesAndSkippedStatesAreLeftOut) {
  const Dataset data = benchmarks_in(
      "Benchmark,Device,Device Name,T{ct},Elements{io} (pow2),Elements{io},Ratio,Skipped,Count,Samples,CPU "
      "Time (sec),"
      "Noise,GPU Time (sec),Noise,Samples,Batch GPU (sec),Warps\n"
      "fill,0,Test GPU,I32,2^16,65536,0.30000000000000004,No,7,400,9e-06,0.2,5.12e-07,0.025,9000,1e-06,\n"
      "fill,0,Test GPU,F64,2^16,65536,0.3,Yes,,,,,,,,,\n"
      "zip,0,Test GPU,pair<int, int>,,,,No,,10,0.003,0.1,0.002,0.05,,,4\n");
  EXPECT_EQ(data.format, "nvbench-csv");
  EXPECT_THAT(configurations_of(data), ElementsAre(configurations_of(benchmarks_in(fill_markdown))[0],
                                                   "zip T=pair<int, int> Warps=4"));
  EXPECT_THAT(data.measurements.at(0).time_s, is_figure(512e-9));
  EXPECT_THAT(data.measurements.at(0).noise, is_figure(0.025));
  EXPECT_EQ(data.measurements.at(0).sample_count, 400);
  EXPECT_THAT(warning_lines_of(data), ElementsAre(HasSubstr("3: a skipped state")));
}

TEST(NvbenchCsv, CpuOnlyAndBatchOnlyStatesSayWhatTheirTimeIs) {
  const Dataset data = benchmarks_in(
      "Benchmark,Device,Device Name,Skipped,Samples,Batch GPU (sec),Samples,CPU Time (sec),Noise\n"
      "hot,0,Test GPU,No,50,0.25,,,\nhost,,,No,,,20,0.5,0.01\n");
  ASSERT_EQ(data.measurements.size(), 2U);
  EXPECT_THAT(data.measurements[0].note, HasSubstr("batch"));
  EXPECT_EQ(data.measurements[0].sample_count, 50);
  EXPECT_EQ(data.measurements[1].note, "CPU time");
  EXPECT_EQ(data.measurements[1].time_s, 0.5);
  EXPECT_EQ(data.measurements[1].noise, 0.01);
}

TEST(NvbenchCompare, ARowGivesTwoSidesWithTheirNoiseDevicesAndStatus) {
  const Dataset data = benchmarks_in(R"(# scan

## [0] Old GPU vs. [0] New GPU

| T{ct} | Ref Time | Ref Noise | Cmp Time | Cmp Noise | Diff | %Diff | Status |
|---|---|---|---|---|---|---|---|
| U8 | 999.000 us | 1.00% | 1.100 ms | 2.00% | 101.000 us | 10.11% | 🔴 **SLOW** |
| U16 | n/a | n/a | 1.100 ms | 2.00% | n/a | n/a | ???? |
)");
  ASSERT_THAT(configurations_of(data), ElementsAre("scan T=U8", "scan T=U8"));
  const Measurement& ref = data.measurements[0];
  const Measurement& cmp = data.measurements[1];
  EXPECT_EQ(std::tuple(ref.build, ref.device, ref.noise, ref.reported),
            std::tuple(ref_label, "Old GPU", 0.01, "SLOW"));
  EXPECT_EQ(std::tuple(cmp.build, cmp.device, cmp.noise, cmp.reported),
            std::tuple(cmp_label, "New GPU", 0.02, "SLOW"));
  EXPECT_THAT(ref.time_s, is_figure(999e-6));
  EXPECT_THAT(cmp.time_s, is_figure(1.1e-3));
  EXPECT_THAT(warning_lines_of(data), ElementsAre("8: Ref Time is \"n/a\", which is not a time; skipped"));
}

TEST(NvbenchCompare, EveryDisplayOfTheRobustScriptGivesTheCentres) {
  for (const char* table :
       {"| N | Ref | Cmp | Change | Status |\n"
        "| 1 | 19.944 [-0.5, +0.2] us | 1.250 ms [-5, +2] us | >= +9.0% | 🤷 AMBG |\n",
        "| N | Ref | Ref Span | Cmp | Cmp Span | %C Diff | Change | Status |\n"
        "| 1 | 19.944 us | 3.5% | 1.250 ms | 0.6% | +9.5% |  | AMBG |\n",
        "| N | Ref [Lo / Ce / Hi] | Cmp [Lo / Ce / Hi] | Ref Noise | Cmp Noise | Reason | Change | Status |\n"
        "| 1 | 19.[444 / 944 / 990] us | [0.990 / 1.250 / 2.000] ms | 1.00% | inf | wide |  | AMBG |\n",
        "| N | Ref [Lo | Ce | Hi] | Cmp [Lo | Ce | Hi] | Reason | Change | Status |\n"
        "| 1 | 19.[444 | 944 | 990] us | [0.990 | 1.250 | 2.000] ms | wide |  | AMBG |\n"}) {
    const Dataset data = benchmarks_in(table);
    ASSERT_THAT(configurations_of(data), ElementsAre("comparison N=1", "comparison N=1")) << table;
    EXPECT_THAT(data.measurements[0].time_s, is_figure(19.944e-6)) << table;
    EXPECT_THAT(data.measurements[1].time_s, is_figure(1.25e-3)) << table;
    EXPECT_EQ(data.measurements[1].reported, "AMBG");
  }
}

constexpr std::string_view wide_table =
    "device_reduce\n\nT{ct} Elements{io} I32 i64 i64/i32 time\nI8 2^16 = 65536 8 10 125.00%\n";

TEST(OffsetTable, EachTypeGivesAMeasurementInAnAssumedUnit) {
  const Dataset data = benchmarks_in(wide_table);
  EXPECT_THAT(configurations_of(data),
              ElementsAre("reduce T=I8 OffsetT=I32 Elements=2^16", "reduce T=I8 OffsetT=I64 Elements=2^16"));
  EXPECT_THAT(data.measurements.at(1).time_s, is_figure(10e-6));
  EXPECT_THAT(warning_lines_of(data), ElementsAre(HasSubstr("assumed µs (--time-unit")));
}

TEST(OffsetTable, TheUsersUnitReplacesOnlyAnAssumedOne) {
  const Dataset data = benchmarks_in(wide_table, {.time_unit_s = 1e-3});
  EXPECT_THAT(data.measurements.at(1).time_s, is_figure(10e-3));
  EXPECT_THAT(data.warnings, ElementsAre());
  const Dataset stated = benchmarks_in("Elements;I32 (ns);U32 (ns)\n4;8;10\n", {.time_unit_s = 1e-3});
  EXPECT_THAT(stated.measurements.at(1).time_s, is_figure(10e-9));
}

}  // namespace
}  // namespace ks::test
