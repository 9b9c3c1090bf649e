// cub::DeviceSegmentedSort, with any offset type.
#pragma once

#include <cub/device/device_segmented_sort.cuh>

#include "cub_layers.h"
#include "cub_segments.h"

KS_DETECT_CUB_LAYER(SegmentedSortLayer, segmented_sort)

namespace ks::builtin {

template <class Count>
using SegmentedSortCall = decltype(cub::DeviceSegmentedSort::SortKeys(
    any_storage, any_bytes, any_array, any_array, Count{}, 1, any_array, any_array, Stream{}));

#if CUB_VERSION < 300500
template <class T, class OffsetT>
cudaError_t segmented_sort_in(DispatchClasses, void* storage, std::size_t& bytes, CubSegments<T, OffsetT> all,
                              Stream stream) {
  using Sort =
      cub::DispatchSegmentedSort<ascending, T, cub::NullType, OffsetT, const OffsetT*, const OffsetT*>;
  return Sort::Dispatch(storage, bytes, all.keys, all.no_values, all.items, all.segments, all.begins,
                        all.ends, may_overwrite, stream);
}
#endif

#if CUB_VERSION >= 300400
template <class T, class OffsetT>
cudaError_t segmented_sort_in(DispatchFunctions, void* storage, std::size_t& bytes,
                              CubSegments<T, OffsetT> all, Stream stream) {
  return cub::detail::segmented_sort::dispatch<ascending, OffsetT>(storage, bytes, all.keys, all.no_values,
                                                                   all.items, all.segments, all.begins,
                                                                   all.ends, may_overwrite, stream);
}
#endif

template <class T, class OffsetT>
void launch_cub_segmented_sort(State& state, SegmentedKeys<T, OffsetT> keys) {
  const auto public_call = [=](void* storage, std::size_t& bytes, auto count, Stream stream) {
    const CubSegments<T, decltype(count)> all(keys, count);
    return cub::DeviceSegmentedSort::SortKeys(storage, bytes, keys.in.data(), keys.out.data(), all.items,
                                              all.segments, all.begins, all.ends, stream);
  };
  const auto exact_call = [=](void* storage, std::size_t& bytes, auto count, Stream stream) {
    return segmented_sort_in(SegmentedSortLayer{}, storage, bytes,
                             CubSegments<T, decltype(count)>(keys, count), stream);
  };
  // Given hundreds of segments, CUB reads back how many fall in each class of length, and a call that waits
  // cannot be captured. The one kernel that sorts a few segments is built with the same tuning as the rest.
  constexpr I64 few_segments = 16;
  state.synchronizes();
  launch_cub<OffsetT, PublicOffset<SegmentedSortCall, cub::detail::choose_signed_offset<OffsetT>>>(
      state, keys.in.size(), CubCalls{"cub::DeviceSegmentedSort", public_call, exact_call, few_segments});
}

}  // namespace ks::builtin
