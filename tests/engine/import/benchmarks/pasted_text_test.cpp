// What holds for tables of every format: prose, gutters, number styles and bad rows.
#include <fmt/format.h>

#include "engine/base/error.h"
#include "tests/engine/import/benchmarks/reading.h"

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(PastedTables, ReadTheSameWhateverSurroundsTheirLines) {
  const Dataset clean =
      benchmarks_in("| N | Samples | GPU Time |\n| 1 | 5x | 2.500 us |\n| 2 | 5x | 1.5 ms |\n");
  ASSERT_THAT(total_time_s(clean.measurements), testing::DoubleEq(1502.5e-6));
  for (const char* text :
       {" 9  N Samples GPU Time\n10  1 5x 2.500 us\n11  2 5x 1.5 ms\n",
        "1\n2\n3\nN\tSamples\tGPU Time\n4\n1\t5x\t2.500\u00a0µs\n5\n2\t5x\t1.5 ms",
        "> | N | Samples | GPU Time |\n> | 1 | 5x | **2.500 us** |\n> | 2 | 5x | `1.5 ms` |\n",
        "```diff\n| N | Samples | GPU Time |\n+| 1 | 5x | 2.500 us |\n- | 2 | 5x | 1.5 ms |\n```\n",
        ("2025-03-04T09:11:35.12Z N;Samples;GPU Time\n2025-03-04T09:11:36.12Z 1;5x;2,500 us\n"
         "2025-03-04T09:11:37.12Z 2;5x;1,5 ms\n"),
        "gpu time,n,samples\r\"2.500 US\",1,5x\r,,\rgpu time,n,samples\r1.5ms,2,5x\r",
        "N    Samples    GPU Time (us)\n1    5          2.5\n2    5          1,500.0\n"}) {
    const Dataset data = benchmarks_in(text);
    ASSERT_EQ(data.measurements.size(), 2U) << text;
    for (std::size_t i = 0; i < 2; ++i) {
      EXPECT_THAT(data.measurements[i].time_s, is_figure(clean.measurements[i].time_s.value_or(0))) << text;
      EXPECT_EQ(data.measurements[i].axes.begin()->value, std::to_string(i + 1)) << text;
    }
    EXPECT_THAT(warning_lines_of(data), ElementsAre()) << text;
  }
}

TEST(PastedTables, OtherNumbersTellWhatACommaMeans) {
  const auto first_time = [](std::string_view first, std::string_view second) {
    const Dataset data =
        benchmarks_in(fmt::format("N\tSamples\tGPU Time\n1\t5x\t{} s\n2\t5x\t{} s\n", first, second));
    return std::pair(data.measurements.at(0).time_s.value_or(0), data.warnings.size());
  };
  EXPECT_EQ(first_time("1,250", "2.5"), std::pair(1250.0, std::size_t{1}));
  EXPECT_EQ(first_time("1,250", "2,5"), std::pair(1.25, std::size_t{0}));
  EXPECT_EQ(first_time("1.250", "2,5"), std::pair(1250.0, std::size_t{0}));
  EXPECT_THAT(warning_lines_of(benchmarks_in("N;Samples;GPU Time\n1;5x;1,250 s\n")),
              ElementsAre(HasSubstr("2: the comma in 1,250 could mark decimals or thousands")));
}

TEST(PastedTables, ASpreadsheetsMixOfNumberStylesIsRead) {
  const Dataset data = benchmarks_in("N;Samples;GPU Time (sec);Noise\n1 048 576;148.083;4.411e-06;0,25\n");
  ASSERT_THAT(configurations_of(data), ElementsAre("results N=2^20"));
  EXPECT_EQ(data.measurements[0].sample_count, 148083);
  EXPECT_EQ(data.measurements[0].time_s, 4.411e-06);
  EXPECT_EQ(data.measurements[0].noise, 0.25);
}

TEST(PastedTables, ReversedColumnsKeepEachNoiseWithItsTime) {
  const Dataset data = benchmarks_in(
      "Batch,Batch GPU,Noise,GPU Time,Noise,CPU Time,Samples,N\n90,1 us,1%,2 us,30%,9 us,5x,7\n"
      "80,2 us,1%,3 us,30%,9 us,5x,8\n");
  ASSERT_THAT(configurations_of(data), ElementsAre("results N=7", "results N=8"));
  EXPECT_EQ(data.measurements[0].noise, 0.01);
}

TEST(PastedTables, ASpreadsheetsTotalsAndErrorsAreLeftOutAloud) {
  const Dataset data = benchmarks_in(
      "# Source: lab\nOp,N,GPU Time,Elem/s\nmax,1,\" 2 us\",#REF!\nsum,1,3 us,1G\nTotal,,5 us,\n");
  EXPECT_THAT(configurations_of(data), ElementsAre("results Op=max N=1", "results Op=sum N=1"));
  EXPECT_THAT(warning_lines_of(data),
              ElementsAre(HasSubstr("3: Elem/s is not a number"), HasSubstr("5: a summary row")));
}

TEST(PastedTables, AnAxisOfPairsKeepsItsCommas) {
  EXPECT_THAT(configurations_of(benchmarks_in("| Tile | Samples | GPU Time |\n| 128,256 | 5x | 2.5 us |\n")),
              ElementsAre("results Tile=128,256"));
}

TEST(PastedTables, EachBadRowIsNamedAndCostsOnlyItself) {
  const Dataset data = benchmarks_in(R"(| N | Samples | GPU Time |
|---|---------|----------|
| 1 | 5x | 2.000 us |
| 2 | 5x | fast |
| 3 | 5x | -1.000 us |
| 4 | 5x |
warning: the clock was throttled
| 5 | 5x | 2.000 us | 7 |
| 5 | 5x | 999999.000 s |

That is all, 2 of 3 jobs | passed.
)");
  EXPECT_THAT(configurations_of(data), ElementsAre("results N=1", "results N=5"));
  EXPECT_THAT(warning_lines_of(data),
              ElementsAre(HasSubstr("4: GPU Time is \"fast\""), HasSubstr("5: GPU Time is \"-1.000 us\""),
                          HasSubstr("6: row is cut off"), HasSubstr("7: line is not a row"),
                          HasSubstr("8: line is not a row"), HasSubstr("9: a time can hardly be true")));
}

TEST(PastedTables, ProseNamesTheProgramAndTheGpuAndTheFileSaysSo) {
  const Dataset data = benchmarks_in(
      "Ran `cub.bench.scan.base` on an H200:\n# base\n| N | Ref Time | Cmp Time |\n| 1 | 2 us | 3 us |\n");
  EXPECT_EQ(configurations_of(data).at(0), "cub.bench.scan.base N=1");
  EXPECT_THAT(data.provenance, ElementsAre(Fact{"Device", "NVIDIA H200, going by the text of line 1"}));
  EXPECT_THAT(benchmarks_in("A100 or H200\n| N | Ref Time | Cmp Time |\n| 1 | 2 us | 3 us |\n").devices,
              ElementsAre());
}

TEST(PastedTables, OtherTextIsNotClaimed) {
  for (const char* text : {"", "The GPU Time and the Noise went up.\nSee you at 5.\n", "a,b\n1,2\n",
                           "It took some time\nabout 5 ms on 3 runs\n", R"({"benchmarks": ["a", "b"]})",
                           "Performance with i32, u32, i64, u64 offset type\n"}) {
    EXPECT_FALSE(read_benchmarks(text, {"pasted"}, {})) << text;
  }
}

TEST(PastedTables, AnOverlongLineIsSkippedAloud) {
  const Dataset data =
      benchmarks_in("N,Samples,GPU Time\n" + std::string(70'000, '7') + ",5x,1 us\n2,5x,1 us\n");
  EXPECT_THAT(configurations_of(data), ElementsAre("results N=2"));
  EXPECT_THAT(warning_lines_of(data), ElementsAre("2: line is longer than 64 KiB; skipped"));
}

TEST(PastedTables, ReadingStopsWhenAsked) {
  std::stop_source source;
  LoadOptions options{.stop = source.get_token(), .progress = [&](double) { source.request_stop(); }};
  EXPECT_THROW(benchmarks_in("N,Samples,GPU Time\n1,5x,1 us\n2,5x,1 us\n", options), Cancelled);
}

}  // namespace
}  // namespace ks::test
