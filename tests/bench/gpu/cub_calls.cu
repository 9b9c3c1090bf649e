// @summary A sum and a transform of CUB, for explaining changes in its history
// @backends cuda
// @axis T type I8
// @axis Elements integer 2^28
#include <kernelscope/workload.h>

#ifdef TRANSFORM
#include <cub/device/device_transform.cuh>
#else
#include <cub/device/device_reduce.cuh>
#endif

template <class T>
void workload(ks::State& state) {
  const auto count = static_cast<int>(state.count("Elements"));
  const auto in = state.input<T>(
      count, KS_LAMBDA(std::int64_t i) { return i % 2 == 0 ? 3 : -3; });
#ifdef TRANSFORM
  const auto out = state.buffer<T>(count);
  state.launch([=](ks::Stream stream) {
    ks::require(cub::DeviceTransform::Transform(cuda::std::make_tuple(in.data()), out.data(), count,
                                                cuda::std::logical_not<T>(), stream));
  });
  state.set_bytes(2.0 * count * sizeof(T));
#else
  const auto out = state.buffer<T>(1);
  std::size_t bytes = 0;
  ks::require(cub::DeviceReduce::Sum(nullptr, bytes, in.data(), out.data(), count));
  const auto storage = state.buffer<std::uint8_t>(bytes);
  state.launch([=](ks::Stream stream) mutable {
    ks::require(cub::DeviceReduce::Sum(storage.data(), bytes, in.data(), out.data(), count, stream));
  });
  state.set_bytes(1.0 * count * sizeof(T));
#endif
  state.expect(
      out, KS_LAMBDA(std::int64_t) { return 0; });
}
