// A radix sort of keys or of pairs that leaves its input alone, on each back end.
#pragma once

#include "sort_check.h"
#include "sort_library.h"

#if KS_CUDA
#include "cub_radix_sort.h"
#elif KS_HOST
#include "host_radix_sort.h"
#endif

namespace ks::builtin {

#if KS_HIP
template <class OffsetT, class KeyT, class Values>
void launch_radix_sort(State& state, SortBuffers<KeyT> keys, Values values) {
  if constexpr (std::is_signed_v<OffsetT>) {
    converted(std::string("rocPRIM's radix sort turns this type into ") +
              (sizeof(OffsetT) == 4 ? "U32" : "U64"));
  } else if constexpr (!rocprim_sorts<KeyT>) {
    skip(rocprim_lacks_wide_keys);
  } else {
    const auto count = static_cast<OffsetT>(keys.in.size());
    launch_with_storage(state, [=](void* storage, std::size_t& bytes, Stream stream) {
      constexpr unsigned bits = 8 * sizeof(KeyT);
      if constexpr (std::is_same_v<Values, NoValues>) {
        return rocprim::radix_sort_keys(storage, bytes, keys.in.data(), keys.out.data(), count, 0, bits,
                                        stream);
      } else {
        return rocprim::radix_sort_pairs(storage, bytes, keys.in.data(), keys.out.data(), values.in.data(),
                                         values.out.data(), count, 0, bits, stream);
      }
    });
  }
}
#elif KS_HOST
/// Declares the spare array, and returns a function that finds all three where they lie at the time.
template <class T>
auto sort_arrays(State& state, SortBuffers<T> buffers) {
  const auto spare = state.buffer<T>(buffers.in.size());
  return [=] { return SortArrays<T>{buffers.in.data(), buffers.out.data(), spare.data()}; };
}
inline auto sort_arrays(State&, NoValues) {
  return [] { return SortArrays<void>{}; };
}

template <class OffsetT, class KeyT, class Values>
void launch_radix_sort(State& state, SortBuffers<KeyT> keys, Values values) {
  const auto count = static_cast<OffsetT>(keys.in.size());
  const auto key_arrays = sort_arrays(state, keys);
  const auto value_arrays = sort_arrays(state, values);
  state.launch([=](Stream) { host_radix_sort<OffsetT>(0, count, key_arrays(), value_arrays()); });
}
#endif

}  // namespace ks::builtin
