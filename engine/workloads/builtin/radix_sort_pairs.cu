// @summary Stable radix sort of keys with values; Entropy is the information in each bit of a key
// @backends cuda hip host
// @axis KeyT type I8 I16 I32 I64 | I32
// @axis ValueT type I8 I16 I32 I64 I128 | I32 I64
// @axis OffsetT type I32 U32 I64 U64
// @axis Elements integer 2^16 2^20 2^24 2^28 | 2^12 2^16
// @axis Entropy real 1 0.201
#include "support/radix_sort.h"

template <class KeyT, class ValueT, class OffsetT>
void workload(ks::State& state) {
  using namespace ks::builtin;
  const std::int64_t count = state.count<OffsetT>("Elements");
  const RandomValues<KeyT> input_keys{state.seed(), draws_for_entropy(entropy_of(state))};
  const RisingValues<ValueT> input_values(count);
  const SortBuffers<KeyT> keys{random_input(state, count, input_keys), state.buffer<KeyT>(count)};
  const SortBuffers<ValueT> values{state.input<ValueT>(count, input_values), state.buffer<ValueT>(count)};
  launch_radix_sort<OffsetT>(state, keys, values);
  state.check([=](ks::Stream stream) {
    expect_sorted_keys(stream, keys.out, input_keys, WholeArray{});
    expect_stable_pairs(stream, keys.out, values.out, input_keys, input_values);
  });
  state.set_items(count);
  state.set_bytes(2.0 * count * (sizeof(KeyT) + sizeof(ValueT)));
}
