// The BLAS benches, mixbench and primbench.
#include <fmt/format.h>

#include "tests/engine/import/benchmarks/reading.h"

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(BlasBench, TypesAndScalarsAreAxesOnlyWhereTheySaySomething) {
  const std::string header =
      "function,a_type,c_type,N,alpha,lda,beta,lda,hipblas-Gflops,hipblas-GB/"
      "s,hipblas-us,norm_error_host_ptr,\n";
  const Dataset data = benchmarks_in("Device ID 0 :  ------------\nwith 68.7 GB memory\n" + header +
                                     "her2k,f32_c,f32_c,64,'(1: 0)',64,(0.5,-2),80,100, 50, 2.5, 1e-7,\n" +
                                     header + "gemm_ex,f16_r,f32_r,64,2,64,0,80,-1, 3e+10, 4, 0,\n");
  EXPECT_EQ(data.format, "hipblas-bench");
  ASSERT_THAT(configurations_of(data),
              ElementsAre("her2k T=f32_c N=64 lda=64 beta=0.5-2i lda_2=80",
                          "gemm_ex T=f16_r c_type=f32_r N=64 alpha=2 lda=64 beta=0 lda_2=80"));
  EXPECT_THAT(data.measurements[0].time_s, is_figure(2.5e-6));
  EXPECT_EQ(data.measurements[0][flop_rate_metric], 100e9);
  EXPECT_EQ(data.measurements[0][bandwidth_metric], 50e9);
  EXPECT_EQ(data.measurements[1][flop_rate_metric], std::nullopt);
  EXPECT_EQ(data.measurements[1][bandwidth_metric], std::nullopt);
  EXPECT_THAT(data.devices, ElementsAre());
  EXPECT_THAT(warning_lines_of(data), ElementsAre(HasSubstr("6: a bandwidth that cannot be true")));
}

TEST(BlasBench, RocBlasTakesItsFunctionFromTheCommandLineAndItsTimeFromTheGpu) {
  const Dataset data = benchmarks_in(R"($ ./rocblas-bench -f gemv -r s -m 64 -v 1
Device ID 0 : gfx90a:sramecc+:xnack-
transA,M,rocblas-Gflops,us,CPU-Gflops,us,norm_error_1
N,64, 8.5, 12,0.1,900,0
)");
  EXPECT_EQ(data.format, "rocblas-bench");
  ASSERT_THAT(configurations_of(data), ElementsAre("gemv T=f32_r transA=N M=64"));
  EXPECT_THAT(data.measurements[0].time_s, is_figure(12e-6));
  EXPECT_EQ(data.measurements[0].device, "gfx90a:sramecc+:xnack-");
}

TEST(BlasBench, ATimeAtTheVeryEndIsDoubtedOrKnownToBeCut) {
  const Dataset doubted = benchmarks_in("N,rocblas-GB/s,us\n8, 1.5, 27");
  EXPECT_EQ(doubted.measurements.size(), 1U);
  EXPECT_THAT(warning_lines_of(doubted), ElementsAre(HasSubstr("2: the input ends in this row's time")));
  const Dataset cut = benchmarks_in("N,hipblas-GB/s,hipblas-us,\n8, 1.5, 27");
  EXPECT_THAT(cut.measurements, ElementsAre());
  EXPECT_THAT(warning_lines_of(cut), ElementsAre(HasSubstr("2: row is cut off")));
}

constexpr std::string_view mixbench_columns =
    "Compute iters, Flops/byte, ex.time, GFLOPS, GB/sec, Flops/byte, ex.time, GFLOPS, GB/sec, Iops/byte, "
    "ex.time, GIOPS, GB/sec\n"
    "    4,  2.250,  0.50, 900.00, 400.00,  1.125,  0.00,  inf,  -nan,  2.250,  0.25, 1800.00, 800.00\n";

TEST(Mixbench, EachSupportedTypeGivesAPointForTheRoofline) {
  const Dataset data = benchmarks_in(fmt::format(R"(Device:              Test GPU
Compute throughput:  1488.00 GFlops (theoretical single precision FMAs)
Memory bandwidth:    1000.00 GB/sec
Experiment ID, Packed Single Precision ops,,,,  Half precision ops,,,,  Integer operations,,,
{})",
                                                 mixbench_columns));
  ASSERT_THAT(configurations_of(data), ElementsAre("mixbench T=F32x2 N=4", "mixbench T=I32 N=4"));
  EXPECT_THAT(data.measurements[0].time_s, is_figure(0.5e-3));
  EXPECT_EQ(data.measurements[0][flop_rate_metric], 900e9);
  EXPECT_EQ(data.measurements[0][bandwidth_metric], 400e9);
  EXPECT_THAT(data.devices,
              ElementsAre(Device{.name = "Test GPU", .peak_bytes_per_s = 1e12, .peak_flops_per_s = 1488e9}));
  EXPECT_THAT(warning_lines_of(data),
              ElementsAre(HasSubstr("assumed ms"), HasSubstr("6: F16x2 has no time")));
}

TEST(Mixbench, WithoutItsFirstHeaderRowTheTypesAreAssumedAloud) {
  const Dataset data = benchmarks_in(mixbench_columns);
  EXPECT_THAT(configurations_of(data), ElementsAre("mixbench T=F32 N=4", "mixbench T=I32 N=4"));
  EXPECT_THAT(warning_lines_of(data), testing::Contains(HasSubstr("assumed F32, F64, I32")));
}

TEST(Mixbench, ReorderedColumnsAreRefusedSinceTheirNamesRepeat) {
  const Dataset data = benchmarks_in("GB/sec,GIOPS,ex.time,GB/sec,GFLOPS,ex.time\n1,2,3,4,5,6\n");
  EXPECT_THAT(data.measurements, ElementsAre());
  EXPECT_THAT(warning_lines_of(data), testing::Contains(HasSubstr("reordered")));
}

std::string primbench_document(bool is_dry) {
  return fmt::format(R"({{"context": {{"general": {{"algorithm": "copy", "gpu": {{"name": "Test GPU"}}}},
"settings": {{"dry": {}}}}}, "specializations": [
{{"name": "cfg: {{ bs: 256, ipt: 4 }}, type: i32", "bytes_per_second": 8e9, "items_per_second": 1e9, "items": 2000,
 "noise_timeout": true, "noise_percent": 1.5, "calls": {{"kernel_calls_per_batch": 1000, "batches": 2}},
 "batches": [{{"batch_ms": 1}}, {{"batch_ms": 3}}]}}]}})",
                     is_dry);
}

TEST(Primbench, TheTimeOfOneCallIsItemsOverTheItemRate) {
  const Dataset data = benchmarks_in(primbench_document(false));
  ASSERT_THAT(configurations_of(data), ElementsAre("copy cfg.bs=256 cfg.ipt=4 type=I32"));
  const Measurement& copy = data.measurements[0];
  EXPECT_THAT(copy.time_s, is_figure(2e-6));
  EXPECT_THAT(copy.noise, is_figure(0.015));
  EXPECT_THAT(copy.samples_s, ElementsAre(testing::DoubleEq(1e-6), testing::DoubleEq(3e-6)));
  EXPECT_EQ(copy.device, "Test GPU");
  EXPECT_THAT(copy.note, HasSubstr("timed out"));
}

TEST(Primbench, ADryRunGivesNoMeasurements) {
  const Dataset data = benchmarks_in(primbench_document(true));
  EXPECT_THAT(data.measurements, ElementsAre());
  EXPECT_THAT(warning_lines_of(data), ElementsAre(HasSubstr("without --dry")));
}

TEST(Primbench, TheCsvGivesRatesAndSaysThatItHasNoTimes) {
  const Dataset data = benchmarks_in(
      "index,name,bytes_per_second,gib_per_second,items_per_second,noise_timeout,noise_percent\n"
      "0,\"cfg: { bs: 256, ipt: 4 }, type: i32\",8e+09,7.45,1e+09,0,1.5\n");
  ASSERT_THAT(configurations_of(data), ElementsAre("primbench cfg.bs=256 cfg.ipt=4 type=I32"));
  EXPECT_EQ(data.measurements[0].time_s, std::nullopt);
  EXPECT_EQ(data.measurements[0][bandwidth_metric], 8e9);
  EXPECT_THAT(warning_lines_of(data), ElementsAre(HasSubstr("no times")));
}

}  // namespace
}  // namespace ks::test
