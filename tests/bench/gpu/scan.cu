// @summary CUB's exclusive sum as most programs call it, for timing by KernelScope and nvbench alike
// @backends cuda
// @axis T type I8 I16 I32 I64 F32 F64
// @axis Elements integer 2^16
#include <kernelscope/workload.h>

#include <cub/device/device_scan.cuh>

// A real added cost: the scan goes on over this many percent more items.
#ifndef EXTRA_PERCENT
#define EXTRA_PERCENT 0
#endif

template <class T>
void workload(ks::State& state) {
  const std::int64_t asked = state.count("Elements");
  const auto count = static_cast<int>(asked + asked * EXTRA_PERCENT / 100);
  // The inputs are the steps of a small random sequence, so every sum is exact and known.
  const std::uint64_t seed = state.seed();
  const auto level = KS_LAMBDA(std::int64_t i) {
    return static_cast<int>(ks::random_bits(seed, i) % 64);
  };
  const auto in = state.input<T>(
      count, KS_LAMBDA(std::int64_t i) { return level(i + 1) - level(i); });
  const auto out = state.buffer<T>(count);

  std::size_t bytes = 0;
  ks::require(cub::DeviceScan::ExclusiveSum(nullptr, bytes, in.data(), out.data(), count));
  const auto storage = state.buffer<std::uint8_t>(bytes);
  state.launch([=](ks::Stream stream) mutable {
    ks::require(cub::DeviceScan::ExclusiveSum(storage.data(), bytes, in.data(), out.data(), count, stream));
  });
  state.expect(
      out, KS_LAMBDA(std::int64_t i) { return level(i) - level(0); });
  state.set_bytes(2.0 * asked * sizeof(T));
}
