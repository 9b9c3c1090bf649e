// @summary Copies an array: the most bandwidth that a kernel can reach
// @backends cuda hip host
// @axis T type I8 I16 I32 I64 I128 F32 F64 C64 | I32
// @axis OffsetT type I32 U32 I64 U64
// @axis Elements integer 2^16 2^20 2^24 2^28 | 2^12 2^16 2^20
#include <kernelscope/workload.h>

#if !KS_HOST
constexpr int copy_threads = 256;

/// Each thread moves 16 bytes. The one after the last whole vector moves the items that are left.
template <class T, class OffsetT>
__global__ void copy_kernel(const T* __restrict__ in, T* __restrict__ out, OffsetT count) {
  constexpr OffsetT per_vector = sizeof(uint4) / sizeof(T);
  const OffsetT vectors = count / per_vector;
  const OffsetT i = static_cast<OffsetT>(blockIdx.x) * copy_threads + static_cast<OffsetT>(threadIdx.x);
  if (i < vectors) {
    reinterpret_cast<uint4*>(out)[i] = reinterpret_cast<const uint4*>(in)[i];
  } else if (i == vectors) {
    for (OffsetT item = vectors * per_vector; item < count; ++item) out[item] = in[item];
  }
}
#endif

template <class T>
struct CopyPattern {
  std::uint64_t seed;

  KS_HOST_DEVICE T operator()(std::int64_t i) const {
    const auto value = static_cast<std::int32_t>(ks::random_bits(seed, i));
    if constexpr (std::is_same_v<T, ks::C64>) {
      return {static_cast<float>(value), static_cast<float>(value) / 4};
    } else {
      return static_cast<T>(value);
    }
  }
};

template <class T, class OffsetT>
void workload(ks::State& state) {
  const std::int64_t count = state.count<OffsetT>("Elements");
  const CopyPattern<T> pattern{state.seed()};
  const auto in = state.input<T>(count, pattern);
  const auto out = state.buffer<T>(count);

  state.launch([=]([[maybe_unused]] ks::Stream stream) {
#if KS_HOST
    const T* from = in.data();
    T* to = out.data();
    for (OffsetT i = 0; i < static_cast<OffsetT>(count); ++i) to[i] = from[i];
#else
    const auto blocks = static_cast<unsigned>(count * sizeof(T) / sizeof(uint4) / copy_threads + 1);
    copy_kernel<<<blocks, copy_threads, 0, stream>>>(in.data(), out.data(), static_cast<OffsetT>(count));
#endif
  });
  state.expect(out, pattern);
  state.set_items(count);
  state.set_bytes(2.0 * count * sizeof(T));
}
