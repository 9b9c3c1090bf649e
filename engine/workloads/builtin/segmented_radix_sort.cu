// @summary Radix sort of each segment of an array
// @backends cuda hip host
// @axis T type I8 I16 I32 I64 | I32
// @axis OffsetT type I32 U32 I64 U64
// @axis Elements integer 2^18 2^22 2^26 | 2^12 2^15
// @axis MaxSegmentSize integer 2048 2^15 | 128 2048
// @axis Entropy real 1 0.201 | 1
#include "support/segmented_sort.h"

#if KS_HOST
#include "support/host_radix_sort.h"
#endif

#if KS_CUDA
template <class T, class OffsetT>
cudaError_t sort_segments(void* storage, std::size_t& bytes, ks::builtin::SegmentedKeys<T, OffsetT> keys,
                          ks::Stream stream) {
  using namespace ks::builtin;
  using Sort =
      cub::DispatchSegmentedRadixSort<ascending, T, cub::NullType, const OffsetT*, const OffsetT*, OffsetT>;
  cub::DoubleBuffer<T> buffers(keys.in.data(), keys.out.data());
  cub::DoubleBuffer<cub::NullType> no_values;
#if CUB_VERSION >= 300100
  return Sort::Dispatch(storage, bytes, buffers, no_values, keys.item_count(), keys.segment_count(),
                        keys.begins(), keys.ends(), 0, 8 * sizeof(T), may_overwrite, stream);
#else
  // Dispatch() narrows the item count to int. The constructor and the kernel take OffsetT.
  int ptx_version = 0;
  ks::require(cub::PtxVersion(ptx_version));
  Sort sort(storage, bytes, buffers, no_values, keys.item_count(), keys.segment_count(), keys.begins(),
            keys.ends(), 0, 8 * sizeof(T), may_overwrite, stream, ptx_version);
#if CUB_VERSION >= 200800
  return Sort::max_policy_t::Invoke(ptx_version, sort);
#else
  return Sort::MaxPolicy::Invoke(ptx_version, sort);
#endif
#endif
}
#endif

template <class T, class OffsetT>
void workload(ks::State& state) {
  using namespace ks::builtin;
  const auto keys = define_segmented_keys<T, OffsetT>(state);
#if KS_CUDA
  if (!std::is_same_v<OffsetT, ks::I32>) {
    state.set_note(
        "the kernel uses this type; within a segment, cub::DeviceSegmentedRadixSort itself uses only I32");
  }
  launch_with_storage(state, [=](void* storage, std::size_t& bytes, ks::Stream stream) {
    return sort_segments(storage, bytes, keys, stream);
  });
#elif KS_HIP
  launch_rocprim_segmented_sort(state, keys);
#else
  const auto spare = state.buffer<T>(keys.in.size());
  state.launch([=](ks::Stream) {
    const OffsetT* offsets = keys.begins();
    const SortArrays<T> arrays{keys.in.data(), keys.out.data(), spare.data()};
    for (OffsetT i = 0; i < keys.segment_count(); ++i) host_radix_sort(offsets[i], offsets[i + 1], arrays);
  });
#endif
}
