// @summary One kernel, in which each macro plants a cause of slowness
// @backends cuda hip
// @axis Elements integer 2^26
#include <kernelscope/workload.h>

#ifndef THREADS
#define THREADS 128
#endif
#ifndef SHARED_FLOATS
#define SHARED_FLOATS 1
#endif
#ifndef LAUNCHES
#define LAUNCHES 1
#endif
// A warp's threads meet in one bank where it is a multiple of 32.
#ifndef BANK_STRIDE
#define BANK_STRIDE 33
#endif
// Every block also reads the tile this many further on, which the cache has lost if that is far.
#ifndef TILES_AHEAD
#define TILES_AHEAD 1
#endif

constexpr int floats_per_thread = 8;

struct alignas(16) Four {
  float parts[4];
};

__device__ Four load_four(const float* from) {
#ifdef NARROW
  Four four;
  for (int j = 0; j < 4; ++j) four.parts[j] = static_cast<const volatile float*>(from)[j];
  return four;
#else
  return *reinterpret_cast<const Four*>(from);
#endif
}

/// `zero` hides from the compiler that most of this has no effect.
__global__ void __launch_bounds__(THREADS) twice(const float* in, float* out, int zero) {
  __shared__ float padding[SHARED_FLOATS];
  __shared__ int table[32 * 33];
  if (zero != 0) {
    padding[threadIdx.x % SHARED_FLOATS] = 1;
    table[threadIdx.x] = zero;
    __syncthreads();
    out[0] = padding[zero];
  }
  // Each step waits for the one before, so only other warps can fill the time.
  int hidden = zero;
#pragma unroll
  for (int step = 0; step < 24; ++step) hidden = table[threadIdx.x % 32 * BANK_STRIDE + hidden] & zero;

#ifdef SPILL
  volatile float values[floats_per_thread * 4];
#else
  float values[floats_per_thread];
#endif
  const auto first_of = [&](std::size_t tile) {
    return (tile * THREADS + threadIdx.x) * floats_per_thread + hidden;
  };
  const std::size_t first = first_of(blockIdx.x);
  const std::size_t ahead = first_of((blockIdx.x + TILES_AHEAD) % gridDim.x);
#pragma unroll
  for (int i = 0; i < floats_per_thread; i += 4) {
    const Four four = load_four(in + first + i);
    const Four other = load_four(in + ahead + i);
    for (int j = 0; j < 4; ++j) values[i + j] = four.parts[j] + other.parts[j] * zero;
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
  state.set_bytes(2.0 * count * sizeof(float));
  state.expect(
      out, KS_LAMBDA(std::int64_t i) { return static_cast<float>(2 * (i % 1000)); });
}
