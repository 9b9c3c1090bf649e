// @summary y = a x + y: a worked example of a workload of your own
// @backends cuda hip host
// @axis T type F32 F64 | F32
// @axis OffsetT type I32 I64
// @axis Elements integer 2^16 2^20 2^24 | 2^16 2^18
//
// Measure it:        kernelscope run axpy.cu -o axpy.kscope
// Compare a change:  kernelscope run axpy.cu --ref flags:-DFUSED=1 --cmp flags:-DFUSED=0 -o fusion.kscope
#include <kernelscope/workload.h>

#ifndef FUSED
#define FUSED 1
#endif

#if KS_HOST
template <class T, class OffsetT>
void axpy(T a, const T* x, T* y, OffsetT count, ks::Stream) {
  for (OffsetT i = 0; i < count; ++i) y[i] += a * x[i];
}
#else
template <class T, class OffsetT>
__global__ void axpy_kernel(T a, const T* x, T* y, OffsetT count) {
  const OffsetT i = static_cast<OffsetT>(blockIdx.x) * 256 + static_cast<OffsetT>(threadIdx.x);
  if (i < count) y[i] += a * x[i];
}

template <class T, class OffsetT>
void axpy(T a, const T* x, T* y, OffsetT count, ks::Stream stream) {
  axpy_kernel<<<static_cast<unsigned>(count / 256 + 1), 256, 0, stream>>>(a, x, y, count);
}
#endif

// The type axes arrive as template arguments, in the order of their @axis lines.
template <class T, class OffsetT>
void workload(ks::State& state) {
  const auto count = static_cast<OffsetT>(state.count<OffsetT>("Elements"));

  // Inputs are functions of the index. Small whole numbers make the result exact.
  const std::uint64_t seed = state.seed();
  const auto x_at = KS_LAMBDA(std::int64_t i) {
    return ks::random_bits(seed, i) % 1000;
  };
  const auto y_at = KS_LAMBDA(std::int64_t i) {
    return ks::random_bits(seed + 1, i) % 1000;
  };
  const auto x = state.input<T>(count, x_at);
  const auto y = state.input<T>(count, y_at);

  // Only this is timed. Buffers move between samples, so it asks for data() each time.
  state.launch([=](ks::Stream stream) {
#if FUSED
    axpy<T>(3, x.data(), y.data(), count, stream);
#else
    axpy<T>(1, x.data(), y.data(), count, stream);
    axpy<T>(2, x.data(), y.data(), count, stream);
#endif
  });

  state.expect(
      y, KS_LAMBDA(std::int64_t i) { return 3 * x_at(i) + y_at(i); });
  state.set_items(count);
  state.set_bytes(3.0 * count * sizeof(T));
  state.set_flops(2.0 * count);
}
