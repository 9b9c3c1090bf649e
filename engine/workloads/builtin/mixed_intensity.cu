// @summary Copies an array with Ops multiply-adds on each element, which traces the device's roofline
// @backends cuda hip host
// @axis T type F32 F32x2 F64 F16x2 I32 | F32 F64
// @axis Ops integer 0 1 2 4 8 16 32 48 64 96 128 192 256 512 | 0 1 4 16 64 256 512
// @axis Elements integer 2^26 | 2^15
#include "support/values.h"

#if KS_CUDA
#include <cuda_fp16.h>
#elif KS_HIP
#include <hip/hip_fp16.h>
#endif

struct alignas(8) F32x2 {
  float x;
  float y;
  KS_HOST_DEVICE bool operator==(const F32x2& other) const { return x == other.x && y == other.y; }
};

/// The bits of two half-precision numbers.
struct F16x2 {
  std::uint32_t bits;
  KS_HOST_DEVICE bool operator==(const F16x2& other) const { return bits == other.bits; }
};

template <class T>
constexpr bool is_pair = std::is_same_v<T, F32x2> || std::is_same_v<T, F16x2>;

/// Makes a T from whole numbers that it holds exactly. Only a pair uses the second.
template <class T>
KS_HOST_DEVICE T from_wholes(std::int32_t first, [[maybe_unused]] std::int32_t second) {
  if constexpr (std::is_same_v<T, F32x2>) {
    return {static_cast<float>(first), static_cast<float>(second)};
  } else if constexpr (std::is_same_v<T, F16x2>) {
    // A half has 13 fewer mantissa bits than a float, and an exponent bias that is 112 less.
    const auto half = [](std::int32_t whole) {
      return whole == 0
                 ? 0U
                 : (ks::builtin::same_bits<std::uint32_t>(static_cast<float>(whole)) >> 13U) - (112U << 10U);
    };
    return {half(second) << 16U | half(first)};
  } else {
    return static_cast<T>(first);
  }
}

template <class T>
KS_HOST_DEVICE T multiply_add(T x, T a, T b) {
  return static_cast<T>(x * a + b);
}
KS_HOST_DEVICE inline F32x2 multiply_add(F32x2 x, F32x2 a, F32x2 b) {
  return {x.x * a.x + b.x, x.y * a.y + b.y};
}
#if !KS_HOST
__device__ inline F16x2 multiply_add(F16x2 x, F16x2 a, F16x2 b) {
  using ks::builtin::same_bits;
  return same_bits<F16x2>(__hfma2(same_bits<__half2>(x), same_bits<__half2>(a), same_bits<__half2>(b)));
}
#endif

template <class T>
struct alignas(16) Lanes {
  static constexpr int count = 16 / sizeof(T);
  T items[count];
};

// Each element is a chain of its own. With several vectors to a thread and a long loop body, the arithmetic
// units never wait for a result and the loop's own instructions take about 1% of the issue slots.
constexpr int intensity_vectors = KS_HOST ? 8 : 2;

#if KS_HOST
template <class T>
void intensity_loop(const Lanes<T>* in, Lanes<T>* out, std::int64_t vectors, int ops, T a, T b) {
  for (std::int64_t first = 0; first < vectors; first += intensity_vectors) {
    const std::int64_t present = std::min<std::int64_t>(intensity_vectors, vectors - first);
    Lanes<T> lanes[intensity_vectors] = {};
    std::copy_n(in + first, present, lanes);
    for (int op = 0; op < ops; ++op) {
#pragma GCC unroll 8
      for (Lanes<T>& vector : lanes) {
        for (T& item : vector.items) item = multiply_add(item, a, b);
      }
    }
    std::copy_n(lanes, present, out + first);
  }
}
#else
constexpr int intensity_threads = 256;

template <int ops, class T>
__device__ __forceinline__ void advance_chains(Lanes<T> (&lanes)[intensity_vectors], T a, T b) {
#pragma unroll
  for (int op = 0; op < ops; ++op) {
#pragma unroll
    for (int v = 0; v < intensity_vectors; ++v) {
#pragma unroll
      for (int i = 0; i < Lanes<T>::count; ++i) lanes[v].items[i] = multiply_add(lanes[v].items[i], a, b);
    }
  }
}

template <class T>
__global__ void __launch_bounds__(intensity_threads)
    intensity_kernel(const Lanes<T>* __restrict__ in, Lanes<T>* __restrict__ out, std::int64_t vectors,
                     int ops, T a, T b) {
  const std::int64_t first =
      static_cast<std::int64_t>(blockIdx.x) * (intensity_threads * intensity_vectors) + threadIdx.x;
  Lanes<T> lanes[intensity_vectors] = {};
#pragma unroll
  for (int v = 0; v < intensity_vectors; ++v) {
    if (first + v * intensity_threads < vectors) lanes[v] = in[first + v * intensity_threads];
  }
  int left = ops;
#pragma unroll 1
  for (; left >= 32; left -= 32) advance_chains<32>(lanes, a, b);
#pragma unroll 1
  for (; left > 0; --left) advance_chains<1>(lanes, a, b);
#pragma unroll
  for (int v = 0; v < intensity_vectors; ++v) {
    if (first + v * intensity_threads < vectors) out[first + v * intensity_threads] = lanes[v];
  }
}
#endif

/// Random whole numbers after `ops` times x * 1 + 1. A half stops growing at 2,048, where 1 rounds away.
template <class T>
struct AfterOps {
  std::uint64_t seed;
  std::int32_t ops;

  KS_HOST_DEVICE std::int32_t grown(std::uint32_t start) const {
    const std::int32_t value = static_cast<std::int32_t>(start) + ops;
    return std::is_same_v<T, F16x2> && value > 2048 ? 2048 : value;
  }
  KS_HOST_DEVICE T operator()(std::int64_t i) const {
    const auto bits = ks::builtin::random_item<ks::U32>(seed, i);
    return from_wholes<T>(grown(bits & 0x3FFU), grown(bits >> 22U));
  }
};

template <class T>
void launch_intensity(ks::State& state, ks::Buffer<T> in, ks::Buffer<T> out, int ops) {
  // The factors arrive at run time, so the compiler cannot know that they are ones.
  const T one = from_wholes<T>(1, 1);
  const std::int64_t vectors = in.size() / Lanes<T>::count;
  state.launch([=]([[maybe_unused]] ks::Stream stream) {
    const auto* from = reinterpret_cast<const Lanes<T>*>(in.data());
    auto* to = reinterpret_cast<Lanes<T>*>(out.data());
#if KS_HOST
    intensity_loop(from, to, vectors, ops, one, one);
#else
    constexpr int per_block = intensity_threads * intensity_vectors;
    const auto blocks =
        static_cast<unsigned>(std::max<std::int64_t>((vectors + per_block - 1) / per_block, 1));
    intensity_kernel<<<blocks, intensity_threads, 0, stream>>>(from, to, vectors, ops, one, one);
#endif
  });
}

template <class T>
void workload(ks::State& state) {
  if constexpr (KS_HOST && std::is_same_v<T, F16x2>) {
    ks::skip("the CPU back end has no half-precision arithmetic");
  } else {
    const std::int64_t count = state.count("Elements");
    const std::int64_t ops = state.count("Ops");
    if (ops > 1 << 20) ks::skip("Ops must be at most 2^20");
    if (count > std::int64_t{1} << 52U) ks::skip("Elements is too large for any device");
    const std::int64_t padded = (count + Lanes<T>::count - 1) / Lanes<T>::count * Lanes<T>::count;
    const auto in = state.input<T>(padded, AfterOps<T>{state.seed(), 0});
    const auto out = state.buffer<T>(padded);
    launch_intensity(state, in, out, static_cast<int>(ops));
    state.expect(out, AfterOps<T>{state.seed(), static_cast<std::int32_t>(ops)});
    state.set_items(count);
    state.set_bytes(2.0 * count * sizeof(T));
    state.set_flops((is_pair<T> ? 4.0 : 2.0) * ops * count);
    if (std::is_integral_v<T>) state.set_note("the flops are integer operations");
  }
}
