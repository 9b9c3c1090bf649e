// @summary Radix sort of keys; Entropy is the information in each bit of a key
// @backends cuda hip host
// @axis T type I8 I16 I32 I64 I128 F32 F64 | I32 F32
// @axis OffsetT type I32 U32 I64 U64
// @axis Elements integer 2^16 2^20 2^24 2^28 | 2^12 2^16
// @axis Entropy real 1 0.544 0.201 | 1 0.201
#include "support/radix_sort.h"

template <class T, class OffsetT>
void workload(ks::State& state) {
  using namespace ks::builtin;
  const std::int64_t count = state.count<OffsetT>("Elements");
  const RandomValues<T> input{state.seed(), draws_for_entropy(entropy_of(state))};
  const SortBuffers<T> keys{random_input(state, count, input), state.buffer<T>(count)};
  launch_radix_sort<OffsetT>(state, keys, NoValues{});
  state.check([=](ks::Stream stream) { expect_sorted_keys(stream, keys.out, input, WholeArray{}); });
  state.set_items(count);
  state.set_bytes(2.0 * count * sizeof(T));
}
