// @summary Sorts each segment of an array, by a method that suits its length
// @backends cuda hip host
// @axis T type I8 I32 I64 F32 | I32
// @axis OffsetT type I32 U32 I64 U64
// @axis Elements integer 2^18 2^22 2^26 | 2^12 2^15
// @axis MaxSegmentSize integer 8 128 2048 2^15 | 8 2048
// @axis Entropy real 1
#include "support/segmented_sort.h"

#if KS_CUDA
#include "support/cub_segmented_sort.h"
#endif

template <class T, class OffsetT>
void workload(ks::State& state) {
  using namespace ks::builtin;
  const auto keys = define_segmented_keys<T, OffsetT>(state);
#if KS_CUDA
  launch_cub_segmented_sort(state, keys);
#elif KS_HIP
  launch_rocprim_segmented_sort(state, keys,
                                "; its one segmented sort is the same as in segmented_radix_sort");
#else
  state.launch([=](ks::Stream) {
    const OffsetT* offsets = keys.begins();
    T* out = keys.out.data();
    std::copy_n(keys.in.data(), keys.item_count(), out);
    for (OffsetT i = 0; i < keys.segment_count(); ++i) std::sort(out + offsets[i], out + offsets[i + 1]);
  });
#endif
}
