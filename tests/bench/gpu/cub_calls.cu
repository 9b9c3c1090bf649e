// @summary A sum of CUB, for explaining changes in its history
// @backends cuda
// @axis T type I8
// @axis Elements integer 2^28
#include <kernelscope/workload.h>

#include <cub/device/device_reduce.cuh>

template <class T>
void workload(ks::State& state) {
  const auto count = static_cast<int>(state.count("Elements"));
  const auto in = state.input<T>(
      count, KS_LAMBDA(std::int64_t i) { return i % 2 == 0 ? 3 : -3; });
  const auto out = state.buffer<T>(1);
  std::size_t bytes = 0;
  ks::require(cub::DeviceReduce::Sum(nullptr, bytes, in.data(), out.data(), count));
  const auto storage = state.buffer<std::uint8_t>(bytes);
  state.launch([=](ks::Stream stream) mutable {
    ks::require(cub::DeviceReduce::Sum(storage.data(), bytes, in.data(), out.data(), count, stream));
  });
  state.set_bytes(1.0 * count * sizeof(T));
  state.expect(
      out, KS_LAMBDA(std::int64_t) { return 0; });
}
