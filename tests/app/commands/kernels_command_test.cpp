#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace ks {
namespace {

test::ProgramResult kernels_of_small_trace(std::vector<std::string> options) {
  options.insert(options.begin(), {"kernels", "-"});
  return test::run_kernelscope(options, {.input = "Index,KernelName,gpu-id,queue-id,BeginNs,EndNs\n"
                                                  "0,_Z4scanIfEvv.kd,0,0,1000,1200\n"
                                                  "1,_Z4scanIfEvv.kd,0,0,2000,2400\n"
                                                  "2,_Z4scanIfEvv.kd,0,0,3000,3300\n"
                                                  "3,_Z4scanIiEvv.kd,0,0,4000,5000\n"
                                                  "4,=fill,0,0,6000,6050\n"});
}

TEST(KernelsCommand, JsonHasWholeNamesLongestTotalFirst) {
  const auto result = kernels_of_small_trace({"--json"});
  ASSERT_EQ(result.status, 0) << result;
  const auto kernels = nlohmann::json::parse(result.out)["kernels"];
  ASSERT_EQ(kernels.size(), 3U);
  EXPECT_EQ(kernels[0]["name"], "void scan<int>()");
  EXPECT_EQ(kernels[1],
            nlohmann::json::parse(R"json({"name": "void scan<float>()", "short_name": "scan<float>",
      "count": 3, "sum_ns": 900, "min_ns": 200, "median_ns": 300, "max_ns": 400,
      "median_launch_latency_ns": null, "bytes_per_s": null,
      "dram_bytes": null, "dram_bytes_per_s": null, "dram_doubt": null})json"));
}

TEST(KernelsCommand, TemplatesCanBeGroupedAndTheListCutWithoutChangingShares) {
  const std::string text = kernels_of_small_trace({"--by-template", "--top", "1"}).out;
  EXPECT_THAT(text, testing::ContainsRegex("\nscan +4 +1.90 µs +97.4%"));
  EXPECT_THAT(text, testing::Not(testing::HasSubstr("fill")));
}

TEST(KernelsCommand, CsvKeepsAFormulaAsText) {
  EXPECT_THAT(kernels_of_small_trace({"--csv"}).out, testing::HasSubstr("\n'=fill,1,50,"));
}

TEST(KernelsCommand, AFilterThatMatchesNothingSaysSo) {
  const auto result = kernels_of_small_trace({"--filter", "gemm", "--json"});
  EXPECT_EQ(nlohmann::json::parse(result.out)["kernels"], nlohmann::json::array());
  EXPECT_THAT(result.err, testing::HasSubstr("no kernel matches 'gemm'"));
}

TEST(KernelsCommand, TheMi200SampleHasItsKnownLongestKernel) {
  KS_SKIP_WITHOUT_SAMPLES();
  const auto result =
      test::run_kernelscope({"kernels", test::sample_path("mi200-rocprof-timestamps.txt"), "--json"});
  const auto kernels = nlohmann::json::parse(result.out)["kernels"];
  ASSERT_EQ(kernels.size(), 167U);
  EXPECT_EQ(kernels[0]["short_name"], "benchmark_func<int, 256, 8u, 512u>");
  EXPECT_EQ(kernels[0]["sum_ns"], 3'356'953);
}

}  // namespace
}  // namespace ks
