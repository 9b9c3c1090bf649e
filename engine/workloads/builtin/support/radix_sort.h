// A radix sort of keys or of pairs that leaves its input alone, on each back end.
#pragma once

#include "sort_check.h"
#include "sort_library.h"

#if KS_HOST
#include "host_radix_sort.h"
#endif

namespace ks::builtin {

template <class T>
struct SortBuffers {
  Buffer<T> in;
  Buffer<T> out;
};

/// In place of SortBuffers for the values, where there are only keys.
struct NoValues {};

#if KS_CUDA
template <class T>
cub::DoubleBuffer<T> double_buffer(SortBuffers<T> buffers) {
  return {buffers.in.data(), buffers.out.data()};
}
inline cub::DoubleBuffer<cub::NullType> double_buffer(NoValues) {
  return {};
}

template <class OffsetT, class KeyT, class Values>
void launch_radix_sort(State& state, SortBuffers<KeyT> keys, Values values) {
  if (std::is_signed_v<OffsetT>) {
    state.set_note(
        "the kernels use this signed type; cub::DeviceRadixSort itself would pick the unsigned one");
  }
  const auto count = static_cast<OffsetT>(keys.in.size());
  launch_with_storage(state, [=](void* storage, std::size_t& bytes, Stream stream) {
    auto key_buffers = double_buffer(keys);
    auto value_buffers = double_buffer(values);
    using ValueT = std::remove_pointer_t<decltype(value_buffers.Current())>;
    return cub::DispatchRadixSort<ascending, KeyT, ValueT, OffsetT>::Dispatch(
        storage, bytes, key_buffers, value_buffers, count, 0, 8 * sizeof(KeyT), may_overwrite, stream);
  });
}
#elif KS_HIP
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
#else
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
