// Tables that people and their own scripts make, and the sides that they speak of.
#include <fmt/format.h>

#include "engine/base/error.h"
#include "engine/model/printed_time.h"
#include "tests/engine/import/benchmarks/reading.h"

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

TEST(PlainTables, AUnitInTheHeadingTheCellOrTheLineAboveMakesATime) {
  for (const char* text :
       {"N,time_ms\n8,2.50\n", "N;Latency (us)\n8;2500,0\n", "N\tavgTimeMs\n8\t2.5\n",
        "N  elapsed [s]\n8  0.0025\n", "| N | cost |\n|---|---|\n| 8 | **2.5ms** (3x) |\n",
        "N,time,unit\n8,2500,us\n", "N,ms/iter\n8,2.5\n", "N,cost\n-,[ms]\n8,2.5\n",
        "Results, in milliseconds:\n| N | ours |\n|---|---|\n| 8 | 2.5 |\n",
        "N,min_ms,mean_ms,max_ms,speedup\n8,1.0,2.5,9.0,1.7\n", "N,CPU (ms),GPU (ms)\n8,70.0,2.5\n"}) {
    const Dataset data = benchmarks_in(text);
    ASSERT_THAT(configurations_of(data), ElementsAre("results N=8")) << text;
    EXPECT_THAT(data.measurements[0].time_s, is_figure(2.5e-3)) << text;
    EXPECT_THAT(warning_lines_of(data), IsEmpty()) << text;
  }
}

TEST(PlainTables, RatesAndSpreadsAreKnownByTheirUnits) {
  const Dataset data = benchmarks_in(
      "kernel,config,time (ms),std (us),runs,BW (GiB/s),TFLOPS,tokens/s\ntiled,\"B=4, "
      "T=64\",2.0,100,30,3,1.5,700\n");
  ASSERT_THAT(configurations_of(data), ElementsAre("tiled B=4 T=64"));
  const Measurement& row = data.measurements[0];
  EXPECT_THAT(row.noise, is_figure(0.05));
  EXPECT_EQ(row.sample_count, 30);
  EXPECT_THAT(row[bandwidth_metric], is_figure(3.0 * (1 << 30)));
  EXPECT_THAT(row[flop_rate_metric], is_figure(1.5e12));
  EXPECT_THAT(row[item_rate_metric], is_figure(700));
  EXPECT_THAT(benchmarks_in("N | time\n--|--\n1 | 8.0 ± 0.2 ms\n").measurements.at(0).noise,
              is_figure(0.025));
}

TEST(PlainTables, AFigureThatIsDerivedFromTheTimeIsNoSecondTime) {
  const Dataset data = benchmarks_in("N,avg_ms,ms_per_pair,diff (ms)\n8,0.25,1.5e-08,0.01\n");
  ASSERT_THAT(configurations_of(data), ElementsAre("results N=8"));
  EXPECT_THAT(data.measurements[0].time_s, is_figure(0.25e-3));
}

TEST(PlainTables, ColumnsOfRivalsBecomeAnAxisAndAnEmptyCellRepeatsTheOneAbove) {
  const Dataset data = benchmarks_in(
      "| T | N | Torch µs | Triton µs |\n|-|-|-|-|\n| f16 | 1 | 4.0 | 3.0 |\n| | 2 | 8.0 | - |\n");
  EXPECT_THAT(configurations_of(data),
              ElementsAre("results Variant=Torch T=F16 N=1", "results Variant=Triton T=F16 N=1",
                          "results Variant=Torch T=F16 N=2"));
  EXPECT_THAT(warning_lines_of(data), ElementsAre("4: Triton has no time; left out"));
}

TEST(PlainTables, EachCellsOwnUnitSaysWhatItIs) {
  const Dataset data = benchmarks_in(
      "| Metric | GPU (cuDF) | CPU (Arrow) |\n|-|-|-|\n| wait | 2.5 ms | 9.5 ms |\n| rate | 5 GB/s | 2 "
      "TFLOPS |\n");
  ASSERT_EQ(data.measurements.size(), 4U);
  EXPECT_THAT(data.measurements[1].time_s, is_figure(9.5e-3));
  EXPECT_EQ(data.measurements[2].time_s, std::nullopt);
  EXPECT_EQ(data.measurements[2][bandwidth_metric], 5e9);
  EXPECT_EQ(data.measurements[3][flop_rate_metric], 2e12);
  const Dataset shares =
      benchmarks_in("| N | Ref BWUtil | Cmp BWUtil | Status |\n| 1 | 50.00% | 25.00% | SLOW |\n");
  EXPECT_EQ(shares.measurements.at(1)[utilization_metric], 0.25);
  EXPECT_EQ(load_text("KernelName,gpu,time_ms\nsum,A100,1.5\n", "t").measurements.at(0).device, "A100");
}

TEST(PlainTables, TwoTimesOfOneNameAreBothReadEachWithItsNoise) {
  const Dataset data = benchmarks_in("N,GPU Time,Noise,GPU Time,Noise\n1,2 ms,1%,3 ms,2%\n");
  ASSERT_THAT(configurations_of(data), ElementsAre("results Variant=GPU Time in column 2 N=1",
                                                   "results Variant=GPU Time in column 4 N=1"));
  EXPECT_EQ(data.measurements[1].noise, 0.02);
}

TEST(PlainTables, PandasAndTorchPrintNoHeadingAboveTheFirstColumn) {
  EXPECT_THAT(
      configurations_of(benchmarks_in("     N  Triton (GB/s)\n0  1.0          10.5\n1  2.0          20.5\n")),
      ElementsAre("results N=1", "results N=2"));
  const Dataset torch = benchmarks_in(
      "[--- sum ---]\n         |  old  |  new\n1 threads: ---------\n  (4, 8)  |  12  |  10\n\nTimes are in "
      "microseconds (us).\n");
  ASSERT_THAT(configurations_of(torch), ElementsAre("comparison Case=(4, 8)", "comparison Case=(4, 8)"));
  EXPECT_THAT(torch.measurements[1].time_s, is_figure(10e-6));
}

TEST(PlainTables, FiguresWithNoUnitAreRefusedUntilAColumnGetsOne) {
  const std::string text = "size,before,after\n8,30,20\n";
  EXPECT_THAT([&] { load_text(text, "t"); }, ThrowsMessage<Error>(HasSubstr("the table at line 1")));
  const Dataset chosen = load_text(
      text, "t", {.columns = {parse_column_choice("Before=time:us"), parse_column_choice("3=time:ms")}});
  ASSERT_EQ(chosen.measurements.size(), 2U);
  EXPECT_EQ(chosen.measurements[1].build, cmp_label);
  EXPECT_THAT(chosen.measurements[0].time_s, is_figure(30e-6));
  EXPECT_THAT(chosen.measurements[1].time_s, is_figure(20e-3));
  EXPECT_THAT(load_text(text, "t", {.time_unit_s = 1}).measurements.at(1).time_s, is_figure(20));
  for (const char* bad : {"time", "a=speed", "a=time:GB/s", "a=axis:ms"})
    EXPECT_THROW(parse_column_choice(bad), Error) << bad;
}

TEST(PlainTables, ATimesLastDigitIsItsRoundingUnlessItsColumnShowsMore) {
  const auto rounding = [](const char* text) {
    return benchmarks_in(text).measurements.at(0)[rounding_metric()];
  };
  EXPECT_THAT(rounding("N,time\n1,4 ms\n2,1.25 ms\n"), is_figure(0.5 / 4));
  EXPECT_THAT(rounding("N,time_ms\n1,4\n2,1.25\n"), is_figure(0.005 / 4));
  EXPECT_THAT(rounding("N,time_s\n1,2.5e-3\n"), is_figure(0.05 / 2.5));
}

TEST(PlainTables, TooManyColumnsAreRefusedByName) {
  std::string header = "time_ms";
  std::string row = "1.5";
  for (int i = 1; i < 513; ++i) {
    header += fmt::format(",a{}", i);
    row += ",1";
  }
  EXPECT_THAT([&] { load_text(header + "\n" + row + "\n", "t"); },
              ThrowsMessage<Error>(HasSubstr("t:1: the table has 513 columns, and the limit is 512")));
}

/// "ref 3 scan" for each measurement, with its time in milliseconds.
std::vector<std::string> sides_and_times(const Dataset& data) {
  std::vector<std::string> texts;
  texts.reserve(data.measurements.size());
  for (const Measurement& row : data.measurements)
    texts.push_back(fmt::format("{} {:g} {}", row.build.text, row.time_s.value_or(0) * 1e3, row.benchmark));
  std::ranges::sort(texts);
  return texts;
}

TEST(TableSides, TheOlderColumnIsRefInEitherOrder) {
  for (const auto& [older, newer] : {std::pair("Before", "After"),
                                     {"GPU Time_old", "GPU Time_new"},
                                     {"main", "this PR"},
                                     {"cuBLAS", "Ours"},
                                     {"Previous", "Current"},
                                     {"without this PR", "with this PR"},
                                     {"GPU Time (before)", "GPU Time (after)"},
                                     {"branch-25.04", "PR"}}) {
    for (const std::string& text : {fmt::format("N,Samples,{},{}\n1,9x,3 ms,2 ms\n", older, newer),
                                    fmt::format("N,{},{}\n1,2 ms,3 ms\n", newer, older)})
      EXPECT_THAT(sides_and_times(benchmarks_in(text)), ElementsAre("cmp 2 comparison", "ref 3 comparison"))
          << text;
  }
}

TEST(TableSides, AnArrowBetweenTwoTimesPartsThemAndOneBetweenTwoShapesDoesNot) {
  for (const char* text : {"| shape | time |\n|--|--|\n| 8 -> 16 | 3.0 ms → 2.0 ms |\n",
                           "| shape | Latency (ms) |\n|--|--|\n| 8 -> 16 | 3.0 -> **2.0** |\n",
                           "| shape | scan |\n|--|--|\n| 8 -> 16 | 3.0 => 2.0 ms (-33%) |\n"}) {
    const Dataset data = benchmarks_in(text);
    EXPECT_THAT(sides_and_times(data), ElementsAre(HasSubstr("cmp 2 "), HasSubstr("ref 3 "))) << text;
    EXPECT_EQ(data.measurements.at(0).axes.find("shape"), "8 -> 16") << text;
  }
}

TEST(TableSides, AGridOfColumnsAndAColumnOfSidesArePairedToo) {
  const Dataset grid = benchmarks_in("N,fwd old,fwd new,bwd old,bwd new\n1,1 ms,2 ms,3 ms,4 ms\n");
  EXPECT_THAT(sides_and_times(grid),
              ElementsAre("cmp 2 comparison", "cmp 4 comparison", "ref 1 comparison", "ref 3 comparison"));
  EXPECT_EQ(grid.measurements.at(1).axes.find("Variant"), "bwd");
  EXPECT_THAT(sides_and_times(benchmarks_in("version,N,time_ms\nnew,1,2.0\nold,1,3.0\n")),
              ElementsAre("cmp 2 results", "ref 3 results"));
}

TEST(TableSides, LabelledTablesOfAnyFormatArePairedInEitherOrder) {
  for (const char* table :
       {"| N | Samples | GPU Time |\n|-|-|-|\n| 1 | 5x | {}.000 ms |\n", "N,time_ms\n1,{}.0\n",
        "Benchmark Time CPU Iterations\nresults/1 {} ms 9 ms 5\n", "results/1 {} ms 9 ms 5\n",
        "{{\"benchmarks\": [{{\"name\": \"results/1\", \"real_time\": {}, \"time_unit\": \"ms\"}}]}}\n"}) {
    for (const auto& [older, newer] : {std::pair("Before:", "After:"),
                                       {"### Without this PR", "### With this PR"},
                                       {"**main**", "**This PR**"}}) {
      const std::string ref = fmt::format("{}\n\n{}\n", older, fmt::format(fmt::runtime(table), 3));
      const std::string cmp = fmt::format("{}\n\n{}\n", newer, fmt::format(fmt::runtime(table), 2));
      for (const std::string& text : {ref + cmp, cmp + ref}) {
        const Dataset data = benchmarks_in(text);
        EXPECT_THAT(sides_and_times(data), ElementsAre("cmp 2 results", "ref 3 results")) << text;
        EXPECT_THAT(warning_lines_of(data), IsEmpty()) << text;
      }
    }
  }
}

TEST(TableSides, EachBenchmarkFindsItsOwnPartnerAndALoneOneKeepsItsSide) {
  const auto table = [](const char* name, int time) {
    return fmt::format("## {}\nN,time_ms\n1,{}.0\n", name, time);
  };
  const Dataset data = benchmarks_in("Before\n" + table("scan", 1) + table("sort", 2) + table("fill", 5) +
                                     "After\n" + table("sort", 3) + table("scan", 4));
  EXPECT_THAT(sides_and_times(data),
              ElementsAre("cmp 3 sort", "cmp 4 scan", "ref 1 scan", "ref 2 sort", "ref 5 fill"));
  EXPECT_EQ(data.builds.at(0).name, "Before");
}

TEST(TableSides, AGuessedSideAndATableThatIsLeftOverAreNamed) {
  const std::string table = "N,time_ms\n1,1.0\n";
  EXPECT_THAT(warning_lines_of(benchmarks_in(table + "With this PR:\n" + table + "After tuning:\n" + table)),
              ElementsAre(HasSubstr("2: a table does not say its side, and was taken for Ref"),
                          HasSubstr("8: a table has no partner")));
}

TEST(TableSides, TheUserPicksThemByAnyAxisOrSwapsThem) {
  const std::string rivals = "N,Torch (ms),Triton (ms),CUDA (ms)\n1,3.0,2.0,1.0\n";
  EXPECT_THAT(sides_and_times(load_text(rivals, "t", {.sides = "variant=cuda,Torch"})),
              ElementsAre(" 2 results", "cmp 3 results", "ref 1 results"));
  const Dataset swapped = load_text("N,old,new\n1,3 ms,2 ms\n", "t", {.sides = "Side=cmp,ref"});
  EXPECT_THAT(sides_and_times(swapped), ElementsAre("cmp 3 comparison", "ref 2 comparison"));
  EXPECT_EQ(swapped.builds.at(0).name, "new");
  EXPECT_THAT([&] { load_text(rivals, "t", {.sides = "Variant=Torch,JAX"}); },
              ThrowsMessage<Error>(HasSubstr("Torch; Triton; CUDA")));
}

TEST(NamedDevices, ResultsGetTheNameAndTheirShareOfThePeak) {
  const DeviceChoice card{
      .device = {.name = "Card", .peak_bytes_per_s = parse_peak("2 TB/s", bandwidth_metric)}};
  const Dataset data = load_text("N,time_ms,GB/s\n1,1.0,500\n", "t", {.devices = {card}});
  EXPECT_THAT(data.devices, ElementsAre(Device{.name = "Card", .peak_bytes_per_s = 2e12}));
  EXPECT_EQ(data.measurements.at(0).device, "Card");
  EXPECT_THAT(data.measurements[0][utilization_metric], is_figure(0.25));
  EXPECT_THROW(load_text("gpu,time_ms\nA,1.0\nB,2.0\n", "t", {.devices = {card}}), Error);
  for (const char* bad : {"2039", "-1 GB/s", "51 TFLOP/s"})
    EXPECT_THROW(parse_peak(bad, bandwidth_metric), Error) << bad;
}

}  // namespace
}  // namespace ks::test
