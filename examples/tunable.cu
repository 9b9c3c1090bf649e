// @summary y = 3 x + y, with a block size and items per thread to tune
// @backends cuda hip host
// @axis Elements integer 2^24 | 2^14
//
// Rank the tunings: kernelscope run tunable.cu --build 't=flags:-DITEMS=[1:8]' -o ranking.kscope
// Judge each save:  kernelscope run tunable.cu --watch -o attempts.kscope
#include <kernelscope/workload.h>

#ifndef THREADS
#define THREADS 256
#endif
#ifndef ITEMS
#define ITEMS 1
#endif

#if KS_HOST
void scale_and_add(const float* x, float* y, std::int64_t count, ks::Stream) {
  for (std::int64_t first = 0; first < count; first += ITEMS) {
    for (std::int64_t i = first; i < first + ITEMS && i < count; ++i) y[i] += 3 * x[i];
  }
}
#else
__global__ void __launch_bounds__(THREADS)
    scale_and_add_kernel(const float* x, float* y, std::int64_t count) {
  const std::int64_t first = std::int64_t{blockIdx.x} * THREADS * ITEMS + threadIdx.x;
  float sums[ITEMS];
#pragma unroll
  for (int item = 0; item < ITEMS; ++item) {
    if (const std::int64_t i = first + item * THREADS; i < count) sums[item] = y[i] + 3 * x[i];
  }
#pragma unroll
  for (int item = 0; item < ITEMS; ++item) {
    if (const std::int64_t i = first + item * THREADS; i < count) y[i] = sums[item];
  }
}

void scale_and_add(const float* x, float* y, std::int64_t count, ks::Stream stream) {
  scale_and_add_kernel<<<static_cast<unsigned>(count / (THREADS * ITEMS) + 1), THREADS, 0, stream>>>(x, y,
                                                                                                     count);
}
#endif

void workload(ks::State& state) {
  const auto count = static_cast<std::int64_t>(state.count<std::int64_t>("Elements"));
  const auto value_at = KS_LAMBDA(std::int64_t i) {
    return i % 1000;
  };
  const auto x = state.input<float>(count, value_at);
  const auto y = state.input<float>(count, value_at);
  state.launch([=](ks::Stream stream) { scale_and_add(x.data(), y.data(), count, stream); });
  state.expect(
      y, KS_LAMBDA(std::int64_t i) { return 4 * value_at(i); });
  state.set_bytes(3.0 * count * sizeof(float));
}
