// Real tables from file to verdict, and the flags that say what a table leaves open.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "engine/base/text.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace ks::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

std::string misread_sample(const std::string& name) {
  return sample_path("faults/benchmarks/" + name);
}

json measurements_in_sample(const std::string& name) {
  return json::parse(run_kernelscope({"info", misread_sample(name), "--json"}).out)["measurements"];
}

std::vector<std::string> verdicts_printed(const ProgramResult& result) {
  std::vector<std::string> verdicts;
  const json printed = json::parse(result.out);
  for (const json& row : printed["rows"]) verdicts.push_back(row["verdict"].is_null() ? "" : row["verdict"]);
  std::ranges::sort(verdicts);
  return verdicts;
}

ProgramResult gate_on_text(const std::string& text) {
  return run_kernelscope({"compare", "-", "--json", "--fail-on", "slower"}, {.input = text});
}

}  // namespace

TEST(MisreadSamples, EachGivesItsTotals) {
  KS_SKIP_WITHOUT_SAMPLES();
  const std::string list = read_file(misread_sample("EXPECTED.tsv"));
  const auto lines = split(trim(list), '\n');
  ASSERT_GT(lines.size(), 1U);
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const auto fields = split(lines[i], '\t');
    const json rows = measurements_in_sample(std::string(fields[0]));
    double sum_s = 0;
    for (const json& row : rows) sum_s += row["time_s"].is_null() ? 0 : row["time_s"].get<double>();
    EXPECT_EQ(parse_integer(fields[1]), std::ssize(rows)) << fields[0];
    EXPECT_NEAR(parse_real(fields[2]).value_or(-1), sum_s, sum_s * 1e-7) << fields[0];
  }
}

TEST(MisreadSamples, EachGivesItsAxesSidesAndRates) {
  KS_SKIP_WITHOUT_SAMPLES();
  // The file, a place among its measurements, and what is there.
  const json facts = json::parse(R"json([
    ["old-new-columns.md", "/0/axes", {"T": "INT", "rows": "10000"}], ["old-new-columns.md", "/1/side", "cmp"],
    ["old-new-columns.md", "/1/time_s", 0.000928], ["old-new-columns.md", "/1/bytes_per_s", 43103448275],
    ["gbench-two-time-columns.txt", "/0/benchmark", "Bucket/Count"], ["gbench-two-time-columns.txt", "/0/side", "ref"],
    ["gbench-two-time-columns.txt", "/3/axes", {"Arg": "10000000"}], ["gbench-two-time-columns.txt", "/3/time_s", 0.00391],
    ["hipblaslt-bandwidth.txt", "/0/bytes_per_s", 8.450e11],
    ["rocthrust-names.json", "/0/noise", 0.031], ["rocthrust-names.json", "/3/benchmark", "reduce"],
    ["rocthrust-names.json", "/0/axes/T", "int8_t"], ["rocthrust-names.json", "/1/axes/elements", "268435456"],
    ["gbench-bracket-in-argument.txt", "/2/benchmark", "Upload"], ["gbench-bracket-in-argument.txt", "/2/axes/log2(N)", "16"],
    ["nvbench-bytes-per-second.md", "/0/bytes_per_s", 72072883877],
    ["nvbench-throttled.md", "/1/note", null],
    ["nvbench-throttled.md", "/0/note",
     "GPU throttled below threshold; Current measurement timed out while over noise threshold"],
    ["gbench-compare.txt", "/0/side", "ref"], ["gbench-compare.txt", "/1/time_s", 16707e-9],
    ["cccl-compare.md", "/0/noise", 0.0281948], ["cccl-compare.md", "/0/axes/Elements", "268435456"],
    ["cccl-tuning.db", "/2/axes/variant", "ipt_16.tpb_512"], ["cccl-tuning.db", "/0/bw_util", 0.754],
    ["nvbench-compare-bwutil.md", "/3/bw_util", 0.6998], ["nvbench-compare-bwutil.md", "/3/side", "cmp"],
    ["nvbench-compare-bwutil.md", "/3/time_s", null], ["nvbench-gpu-time-only.md", "/0/noise", null],
    ["nvbench-gpu-time-only.md", "/0/axes", {"delim_size": "1", "delim_percent": "1", "size": "1073741824"}],
    ["plain-time-ms.csv", "/0/flops_per_s", 1024.6e9], ["plain-time-ms.csv", "/3/benchmark", "tiled"],
    ["plain-time-ms.csv", "/3/axes", {"N": "512"}],
    ["cutlass-profiler.csv", "/0/verified", true], ["cutlass-profiler.csv", "/0/bytes_per_s", 2.5712e10],
    ["pytest-benchmark.txt", "/0/noise", 0.067544], ["pytest-benchmark.txt", "/1/samples", 167]])json");
  for (const json& fact : facts) {
    const json found = measurements_in_sample(fact[0]).at(json::json_pointer(fact[1].get<std::string>()));
    if (fact[2].is_number() && found.is_number()) {
      EXPECT_NEAR(found.get<double>() / fact[2].get<double>(), 1, 1e-4) << fact;
    } else {
      EXPECT_EQ(found, fact[2]) << fact;
    }
  }
  EXPECT_THAT(run_kernelscope({"info", misread_sample("hipblaslt-failed-check.txt")}).err,
              HasSubstr("wrong result"));
  EXPECT_THAT(run_kernelscope({"info", misread_sample("gbench-compare.txt")}).err, HasSubstr("assumed ns"));
}

TEST(MisreadSamples, EachPairGivesItsVerdicts) {
  KS_SKIP_WITHOUT_SAMPLES();
  const auto gate = [](const std::string& stem, const std::string& suffix) {
    return run_kernelscope({"compare", misread_sample(stem + "-ref" + suffix),
                            misread_sample(stem + "-cmp" + suffix), "--json", "--fail-on", "slower"});
  };
  EXPECT_THAT(verdicts_printed(gate("whole-ms", ".txt")), ElementsAre("unsure"));
  EXPECT_EQ(gate("whole-ms", ".txt").status, 0);
  EXPECT_THAT(verdicts_printed(gate("hipblaslt-efficiency", ".txt")), ElementsAre("slower"));
  EXPECT_THAT(verdicts_printed(gate("long-log", ".md")), ElementsAre("same", "slower"));
  EXPECT_EQ(gate("long-log", ".md").status, 1);
  EXPECT_EQ(gate("failed-run", ".json").status, 1);
  EXPECT_THAT(verdicts_printed(gate_on_text(read_file(misread_sample("before-after-tables.md")))),
              ElementsAre("faster", "slower"));
  EXPECT_THAT(run_kernelscope(
                  {"compare", misread_sample("cache-cold.kscope.gz"), misread_sample("cache-hot.kscope.gz")})
                  .out,
              HasSubstr("cache modes differ"));
}

TEST(RoundedTimes, AreNeitherTheSameNorChangedWithinTheirLastDigit) {
  const auto table = [](const std::string& ref, const std::string& cmp) {
    return "| N | Ref Time | Ref Noise | Cmp Time | Cmp Noise |\n| 1 | " + ref + " | 0.01% | " + cmp +
           " | 0.01% |\n";
  };
  EXPECT_THAT(verdicts_printed(gate_on_text(table("4.000 ms", "4.000 ms"))), ElementsAre("same"));
  EXPECT_THAT(verdicts_printed(gate_on_text(table("4 ms", "4 ms"))), ElementsAre("unsure"));
  EXPECT_THAT(verdicts_printed(gate_on_text(table("4 ms", "9 ms"))), ElementsAre("slower"));
  const ProgramResult close = gate_on_text(table("4 ms", "5 ms"));
  const json interval = json::parse(close.out)["rows"][0]["interval"];
  EXPECT_LT(interval[0], 4.5 / 4.5 - 1);
  EXPECT_GT(interval[1], 5.5 / 3.5 - 1);
  // With no rate to say otherwise, it is probably slower.
  EXPECT_EQ(close.status, 1);
}

TEST(RoundedTimes, AnAssumedUnitCannotHideAChangeInsideTheAbsoluteMargin) {
  const ProgramResult result =
      gate_on_text("Benchmark   Time   CPU   Time Old   Time New\nscan   +0.5000   +0.5000   80   120\n");
  EXPECT_THAT(verdicts_printed(result), ElementsAre("slower"));
}

TEST(TableFlags, SetColumnsSidesAndTheDeviceAndAreSavedInTheFile) {
  const TemporaryFolder folder;
  write_file(folder / "t.csv", "N,seed,a,b\n1,7,10.00,20.00\n2,8,30.00,10.00\n");
  EXPECT_THAT(run_kernelscope({"info", folder / "t.csv"}).err, HasSubstr("--column"));
  const ProgramResult imported =
      run_kernelscope({"import", folder / "t.csv", "--column", "a=time:ms", "--column", "b=time:ms",
                       "--column", "seed=ignore", "--sides", "Variant=b,a", "--device-name", "Card",
                       "--peak-bandwidth", "2TB/s", "--peak-flops", "50 TFLOP/s", "-o", folder / "t.kscope"});
  ASSERT_EQ(imported.status, 0) << imported;
  const json info = json::parse(run_kernelscope({"info", folder / "t.kscope", "--json"}).out);
  EXPECT_EQ(info["measurements"][0]["axes"], json({{"N", "1"}}));
  EXPECT_EQ(info["measurements"][0]["side"], "cmp");
  EXPECT_EQ(info["measurements"][0]["device"], "Card");
  EXPECT_EQ(info["devices"][0]["peak_bytes_per_s"], 2e12);
  EXPECT_THAT(verdicts_printed(run_kernelscope({"compare", folder / "t.kscope", "--json"})),
              ElementsAre("faster", "slower"));
}

}  // namespace ks::test
