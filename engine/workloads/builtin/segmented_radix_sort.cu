// @summary Radix sort of each segment of an array
// @backends cuda hip host
// @axis T type I8 I16 I32 I64 | I32
// @axis OffsetT type I32 U32 I64 U64
// @axis Elements integer 2^18 2^22 2^26 | 2^12 2^15
// @axis MaxSegmentSize integer 2048 2^15 | 128 2048
// @axis Entropy real 1 0.201 | 1
#include "support/segmented_sort.h"

#if KS_CUDA
#include "support/cub_segmented_radix_sort.h"
#elif KS_HOST
#include "support/host_radix_sort.h"
#endif

template <class T, class OffsetT>
void workload(ks::State& state) {
  using namespace ks::builtin;
  const auto keys = define_segmented_keys<T, OffsetT>(state);
#if KS_CUDA
  launch_cub_segmented_radix_sort(state, keys);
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
