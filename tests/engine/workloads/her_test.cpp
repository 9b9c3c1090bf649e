#include <gtest/gtest.h>

#include <algorithm>

#include "tests/engine/workloads/builtins.h"
#include "tests/engine/workloads/host_run.h"

namespace ks::test {
namespace {

AxisTexts her_axes(const char* uplo, int n, int incx = 1, int lda = 0, const char* implementation = "own") {
  return {{"uplo", uplo},
          {"N", std::to_string(n)},
          {"incx", std::to_string(incx)},
          {"lda", std::to_string(lda)},
          {"Impl", implementation}};
}

void expect_right_in_every_shape(const char* implementation) {
  for (const char* uplo : {"L", "U"}) {
    for (const auto& axes :
         {her_axes(uplo, 0, 1, 0, implementation), her_axes(uplo, 1, 1, 0, implementation),
          her_axes(uplo, 37, 3, 41, implementation), her_axes(uplo, 20, -2, 0, implementation)}) {
      EXPECT_EQ(HostRun(builtins::her::workload<C64>, axes).check(), KS_OK);
      EXPECT_EQ(HostRun(builtins::her::workload<C128>, axes).check(), KS_OK);
    }
  }
}

TEST(Her, OurOwnLoopPassesTheCheckInEveryShape) {
  expect_right_in_every_shape("own");
}

TEST(Her, TheSystemsBlasPassesTheSameCheck) {
  HostRun probe(builtins::her::workload<C64>, her_axes("L", 1, 1, 0, "vendor"));
  if (probe.check() == KS_SKIPPED) GTEST_SKIP() << probe.message();
  expect_right_in_every_shape("vendor");
}

TEST(Her, AChangeToEitherTriangleOrToThePaddingIsWrong) {
  for (const std::size_t element : {5U, 10U * 12U, 11U}) {
    HostRun run(builtins::her::workload<C64>, her_axes("L", 11, 1, 12));
    run.buffer<C64>(1)[element].imag += 1;
    EXPECT_EQ(run.check(), KS_WRONG) << element;
  }
}

TEST(Her, ArgumentsThatBlasRejectsAreSkipped) {
  EXPECT_EQ(HostRun(builtins::her::workload<C64>, her_axes("L", 8, 0)).check(), KS_SKIPPED);
  EXPECT_EQ(HostRun(builtins::her::workload<C64>, her_axes("L", 8, 1, 7)).check(), KS_SKIPPED);
}

TEST(Her, CountsWorkAsHipblasBenchDoes) {
  // For f32_c at N = 2,048, hipblas-bench printed 19.8 us, 847.334 Gflop/s and 848.575 GB/s.
  const AxisTexts axes = her_axes("L", 2048);
  const HostRun run(builtins::her::workload<C64>, axes);
  EXPECT_NEAR(run.description().flops / 19.8e3, 847.334, 0.001);
  EXPECT_NEAR(run.description().bytes / 19.8e3, 848.575, 0.001);
}

/// Takes a finished run back to its input, and updates it again with every thread of the GPU kernel's grid.
template <class Real, int width>
int check_gpu_threads(bool upper, int n, int lda) {
  HostRun run(builtins::her::workload<Complex<Real>>, her_axes(upper ? "U" : "L", n, -2, lda));
  builtin::HerArguments<Real> her{
      upper, n, -1, run.buffer<Complex<Real>>(0).data(), -2, run.buffer<Complex<Real>>(1).data(), lda};
  builtin::own_her(her, nullptr);
  her.alpha = 1;
  const builtin::HerTiles<width> tiles{upper, n};
  const int grid_width = tiles.grid_width();
  for (int block = 0; block < grid_width * tiles.grid_height(); ++block) {
    for (int thread = 0; thread < builtin::her_threads; ++thread) {
      builtin::her_thread<Real, width>(her, block % grid_width, block / grid_width, thread);
    }
  }
  return run.check();
}

TEST(Her, TheGpuKernelsThreadsUpdateEachElementOfTheTriangleOnce) {
  for (const bool upper : {false, true}) {
    for (const int n : {1, 2, 5, 12, 129, 256, 263, 515}) {
      EXPECT_EQ((check_gpu_threads<F32, 2>(upper, n, n + n % 2)), KS_OK) << n;
      EXPECT_EQ((check_gpu_threads<F64, 1>(upper, n, n)), KS_OK) << n;
    }
  }
}

TEST(Her, TheGridIsWideEnoughForEveryStripAndItsMirrorImage) {
  for (const bool upper : {false, true}) {
    for (int n = 1; n < 3000; n += 13) {
      const builtin::HerTiles<2> tiles{upper, n};
      const int width = tiles.grid_width();
      for (int strip = 0; strip < tiles.grid_height(); ++strip) {
        ASSERT_LE(tiles.count(strip) + tiles.count(tiles.strips() - 1 - strip), width) << n;
      }
    }
  }
}

}  // namespace
}  // namespace ks::test
