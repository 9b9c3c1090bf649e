// @summary One kernel, in which each macro plants a cause of slowness
// @backends cuda hip
// @axis Elements integer 2^26
#include <kernelscope/workload.h>

#ifndef THREADS
#define THREADS 256
#endif
#ifndef SHARED_FLOATS
#define SHARED_FLOATS 1
#endif
#ifndef LAUNCHES
#define LAUNCHES 1
#endif

constexpr int floats_per_thread = 8;

struct alignas(16) Four {
  float parts[4];
};

__global__ void __launch_bounds__(THREADS) twice(const float* in, float* out, int zero) {
  __shared__ float padding[SHARED_FLOATS];
  if (zero != 0) {
    padding[threadIdx.x % SHARED_FLOATS] = 1;
    __syncthreads();
    out[0] = padding[zero];
  }
#ifdef SPILL
  volatile float values[floats_per_thread * 4];
#else
  float values[floats_per_thread];
#endif
  const std::size_t first = (std::size_t{blockIdx.x} * THREADS + threadIdx.x) * floats_per_thread;
#pragma unroll
  for (int i = 0; i < floats_per_thread; i += 4) {
#ifdef NARROW
    Four four;
    for (int j = 0; j < 4; ++j) four.parts[j] = static_cast<const volatile float*>(in)[first + i + j];
#else
    const Four four = *reinterpret_cast<const Four*>(in + first + i);
#endif
    for (int j = 0; j < 4; ++j) values[i + j] = four.parts[j];
  }
#pragma unroll
  for (int i = 0; i < floats_per_thread; i += 4) {
#ifdef SPILL
    i += zero;
#endif
    *reinterpret_cast<Four*>(out + first +
                             i) = {{2 * values[i], 2 * values[i + 1], 2 * values[i + 2], 2 * values[i + 3]}};
  }
}

void workload(ks::State& state) {
  const std::int64_t count = state.count("Elements");
  const auto in = state.input<float>(
      count, KS_LAMBDA(std::int64_t i) { return static_cast<float>(i % 1000); });
  const auto out = state.buffer<float>(count);
  state.launch([=](ks::Stream stream) {
    for (int i = 0; i < LAUNCHES; ++i)
      twice<<<count / (THREADS * floats_per_thread), THREADS, 0, stream>>>(in.data(), out.data(), 0);
  });
  state.expect(
      out, KS_LAMBDA(std::int64_t i) { return static_cast<float>(2 * (i % 1000)); });
}
