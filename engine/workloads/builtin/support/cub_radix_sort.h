// cub::DeviceRadixSort, with any offset type.
#pragma once

// CUB's radix sort counts digits with atomicAdd on the offset type. CUDA has no overload for long, which
// is what I64 is. This adds the same bits with the same instruction.
__device__ inline long atomicAdd(long* address, long value) {
  return atomicAdd(reinterpret_cast<unsigned long long*>(address), static_cast<unsigned long long>(value));
}

#include <cub/device/device_radix_sort.cuh>

#include "cub_launch.h"
#include "sort_library.h"

namespace ks::builtin {

template <class OffsetT, class KeyT, class Values>
void launch_radix_sort(State& state, SortBuffers<KeyT> keys, Values values) {
  const auto public_call = [=](void* storage, std::size_t& bytes, auto count, Stream stream) {
    constexpr int bits = 8 * sizeof(KeyT);
    if constexpr (std::is_same_v<Values, NoValues>) {
      return cub::DeviceRadixSort::SortKeys(storage, bytes, keys.in.data(), keys.out.data(), count, 0, bits,
                                            stream);
    } else {
      return cub::DeviceRadixSort::SortPairs(storage, bytes, keys.in.data(), keys.out.data(),
                                             values.in.data(), values.out.data(), count, 0, bits, stream);
    }
  };
  const auto exact_call = [=](void* storage, std::size_t& bytes, auto count, Stream stream) {
    return public_call(storage, bytes, ExactCount{count}, stream);
  };
  if (std::is_signed_v<OffsetT>) {
    state.set_note(
        "the kernels use this signed type; cub::DeviceRadixSort itself would pick the unsigned one");
  }
  launch_cub<OffsetT, cub::detail::choose_offset_t<OffsetT>>(
      state, keys.in.size(), CubCalls{"cub::DeviceRadixSort", public_call, exact_call});
}

}  // namespace ks::builtin
