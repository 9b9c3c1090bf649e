// The inputs, check and byte counts of the two segmented sorts, and the rocPRIM call that serves both.
#pragma once

#include "segments.h"
#include "sort_check.h"
#include "sort_library.h"

namespace ks::builtin {

template <class T, class OffsetT>
struct SegmentedKeys {
  Buffer<T> in;
  Buffer<T> out;
  Buffer<OffsetT> offsets;  // Where each segment begins, and then where the last one ends.

  OffsetT item_count() const { return static_cast<OffsetT>(in.size()); }
  OffsetT segment_count() const { return static_cast<OffsetT>(offsets.size() - 1); }
  const OffsetT* begins() const { return offsets.data(); }
  const OffsetT* ends() const { return offsets.data() == nullptr ? nullptr : offsets.data() + 1; }
};

struct SegmentBegins {
  Segments segments;
  KS_HOST_DEVICE I64 operator()(I64 segment) const { return segments.begin(segment); }
};

/// Declares all but the launch. Segments are more than half of MaxSegmentSize long.
template <class T, class OffsetT>
SegmentedKeys<T, OffsetT> define_segmented_keys(State& state) {
  const I64 count = state.count<OffsetT>("Elements");
  const I64 longest = longest_segment(state, "MaxSegmentSize");
  const Segments segments(state.seed(), count, longest / 2 + 1, longest);
  if (!KS_HOST && segments.count() > std::numeric_limits<I32>::max()) {
    skip("there would be more than 2^31 - 1 segments; raise MaxSegmentSize");
  }
  const RandomValues<T> input{state.seed(), draws_for_entropy(entropy_of(state))};
  const SegmentedKeys<T, OffsetT> keys{random_input(state, count, input), state.buffer<T>(count),
                                       state.input<OffsetT>(segments.count() + 1, SegmentBegins{segments})};
  state.check([=](Stream stream) { expect_sorted_keys(stream, keys.out, input, segments); });
  state.set_items(count);
  state.set_bytes(2.0 * count * sizeof(T) + static_cast<double>(keys.offsets.size()) * sizeof(OffsetT));
  return keys;
}

#if KS_HIP
template <class T, class OffsetT>
void launch_rocprim_segmented_sort(State& state, SegmentedKeys<T, OffsetT> keys,
                                   const std::string& remark = "") {
  if constexpr (!std::is_same_v<OffsetT, U32>) {
    converted(rocprim_takes_u32);
  } else if constexpr (!rocprim_sorts<T>) {
    skip(rocprim_lacks_wide_keys);
  } else {
    state.set_note(rocprim_takes_u32 + remark);
    state.synchronizes();  // It reads back how many segments are large.
    launch_with_storage(state, [=](void* storage, std::size_t& bytes, Stream stream) {
      return rocprim::segmented_radix_sort_keys(storage, bytes, keys.in.data(), keys.out.data(),
                                                keys.item_count(), keys.segment_count(), keys.begins(),
                                                keys.ends(), 0, 8 * sizeof(T), stream);
    });
  }
}
#endif

}  // namespace ks::builtin
