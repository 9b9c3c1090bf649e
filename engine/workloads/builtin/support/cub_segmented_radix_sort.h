// cub::DeviceSegmentedRadixSort, with any offset type.
#pragma once

#include <cub/device/device_segmented_radix_sort.cuh>

#include "cub_layers.h"
#include "cub_segments.h"

KS_DETECT_CUB_LAYER(SegmentedRadixSortLayer, segmented_radix_sort)

namespace ks::builtin {

template <class Count>
using SegmentedRadixSortCall = decltype(cub::DeviceSegmentedRadixSort::SortKeys(
    any_storage, any_bytes, any_array, any_array, Count{}, 1, any_array, any_array, 0, 1, Stream{}));

#if CUB_VERSION < 300500
template <class T, class OffsetT>
cudaError_t segmented_radix_sort_in(DispatchClasses, void* storage, std::size_t& bytes,
                                    CubSegments<T, OffsetT> all, Stream stream) {
  using Sort =
      cub::DispatchSegmentedRadixSort<ascending, T, cub::NullType, const OffsetT*, const OffsetT*, OffsetT>;
  if constexpr (counts_in_int<SegmentedRadixSortCall>) {
    // Dispatch() narrows the item count to int. The constructor and the kernel take OffsetT.
    int ptx_version = 0;
    if (const cudaError_t error = cub::PtxVersion(ptx_version)) return error;
    Sort sort(storage, bytes, all.keys, all.no_values, all.items, all.segments, all.begins, all.ends, 0,
              8 * sizeof(T), may_overwrite, stream, ptx_version);
#if CUB_VERSION >= 200800
    return Sort::max_policy_t::Invoke(ptx_version, sort);
#else
    return Sort::MaxPolicy::Invoke(ptx_version, sort);
#endif
  } else {
    return Sort::Dispatch(storage, bytes, all.keys, all.no_values, all.items, all.segments, all.begins,
                          all.ends, 0, 8 * sizeof(T), may_overwrite, stream);
  }
}
#endif

#if CUB_VERSION >= 300400
template <class T, class OffsetT>
cudaError_t segmented_radix_sort_in(DispatchFunctions, void* storage, std::size_t& bytes,
                                    CubSegments<T, OffsetT> all, Stream stream) {
  return cub::detail::segmented_radix_sort::dispatch<ascending, OffsetT>(
      storage, bytes, all.keys, all.no_values, all.items, all.segments, all.begins, all.ends, 0,
      8 * sizeof(T), may_overwrite, stream);
}
#endif

template <class T, class OffsetT>
void launch_cub_segmented_radix_sort(State& state, SegmentedKeys<T, OffsetT> keys) {
  const auto public_call = [=](void* storage, std::size_t& bytes, auto count, Stream stream) {
    const CubSegments<T, decltype(count)> all(keys, count);
    return cub::DeviceSegmentedRadixSort::SortKeys(storage, bytes, keys.in.data(), keys.out.data(), all.items,
                                                   all.segments, all.begins, all.ends, 0, 8 * sizeof(T),
                                                   stream);
  };
  const auto exact_call = [=](void* storage, std::size_t& bytes, auto count, Stream stream) {
    return segmented_radix_sort_in(SegmentedRadixSortLayer{}, storage, bytes,
                                   CubSegments<T, decltype(count)>(keys, count), stream);
  };
  if (!std::is_same_v<OffsetT, I32>) {
    state.set_note(
        "the kernel uses this type; within a segment, cub::DeviceSegmentedRadixSort itself uses only I32");
  }
  launch_cub<OffsetT, I32>(state, keys.in.size(),
                           CubCalls{"cub::DeviceSegmentedRadixSort", public_call, exact_call});
}

}  // namespace ks::builtin
