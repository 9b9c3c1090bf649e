// An exclusive sum that starts again from zero wherever the key changes, on each back end.
#pragma once

#include "library.h"

#if KS_CUDA
#include "cub_scan_by_key.h"
#endif

namespace ks::builtin {

template <class OffsetT, class KeyT, class ValueT>
void launch_scan_by_key(State& state, Buffer<KeyT> keys, Buffer<ValueT> in, Buffer<ValueT> out) {
  const auto count = static_cast<OffsetT>(in.size());
#if KS_CUDA
  launch_cub_scan_by_key<OffsetT>(state, keys, in, out);
#elif KS_HIP
  if constexpr (std::is_same_v<OffsetT, U64>) {
    state.set_note(rocprim_takes_u64);
    launch_with_storage(state, [=](void* storage, std::size_t& bytes, Stream stream) {
      return rocprim::exclusive_scan_by_key(storage, bytes, keys.data(), in.data(), out.data(), ValueT{},
                                            count, rocprim::plus<ValueT>(), rocprim::equal_to<KeyT>(),
                                            stream);
    });
  } else {
    converted(rocprim_takes_u64);
  }
#else
  state.launch([=](Stream) {
    const KeyT* key = keys.data();
    const ValueT* from = in.data();
    ValueT* to = out.data();
    ValueT running{};
    for (OffsetT i = 0; i < count; ++i) {
      if (i > 0 && key[i] != key[i - 1]) running = ValueT{};
      to[i] = running;
      running = Plus{}(running, from[i]);
    }
  });
#endif
  state.set_items(count);
  state.set_bytes(static_cast<double>(count) * (sizeof(KeyT) + 2 * sizeof(ValueT)));
}

}  // namespace ks::builtin
