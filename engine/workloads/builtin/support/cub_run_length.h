// The two calls of cub::DeviceRunLengthEncode, with any offset type.
#pragma once

#include <cub/device/device_run_length_encode.cuh>

#include "cub_launch.h"

namespace ks::builtin {

template <class Count>
using EncodeCall = decltype(cub::DeviceRunLengthEncode::Encode(any_storage, any_bytes, any_array, any_array,
                                                               any_array, any_array, Count{}, Stream{}));
template <class Count>
using FindRunsCall = decltype(cub::DeviceRunLengthEncode::NonTrivialRuns(
    any_storage, any_bytes, any_array, any_array, any_array, any_array, Count{}, Stream{}));

/// The layer below the public calls of a CUB in which they count in int.
template <class T, class OffsetT>
struct RunLengthDispatch;

#if CUB_VERSION < 300300
template <class T, class OffsetT>
struct RunLengthDispatch {
#if CUB_VERSION < 200800
  using Ones = cub::ConstantInputIterator<OffsetT, OffsetT>;
  using Tuning = cub::detail::device_run_length_encode_policy_hub<OffsetT, T>;
#else
  using Ones = thrust::constant_iterator<OffsetT, OffsetT>;
  using Tuning = cub::detail::rle::encode::policy_hub<OffsetT, T>;
#endif
  using Encode =
      cub::DispatchReduceByKey<const T*, T*, Ones, OffsetT*, OffsetT*, Equal, Plus, OffsetT, OffsetT, Tuning>;
  using FindRuns = cub::DeviceRleDispatch<const T*, OffsetT*, OffsetT*, OffsetT*, Equal, OffsetT>;
};
#endif

template <class T, class OffsetT>
void launch_cub_encode(State& state, Buffer<T> in, Buffer<T> keys, Buffer<OffsetT> lengths,
                       Buffer<OffsetT> run_count) {
  const auto public_call = [=](void* storage, std::size_t& bytes, auto count, Stream stream) {
    using Count = OffsetOf<decltype(count)>;
    const T* from = in.data();
    return cub::DeviceRunLengthEncode::Encode(storage, bytes, from, keys.data(), array_of<Count>(lengths),
                                              array_of<Count>(run_count), count, stream);
  };
  const auto exact_call = [=](void* storage, std::size_t& bytes, auto count, Stream stream) {
    using Count = decltype(count);
    if constexpr (counts_in_int<EncodeCall>) {
      using Below = RunLengthDispatch<T, Count>;
      return Below::Encode::Dispatch(storage, bytes, in.data(), keys.data(), typename Below::Ones(1),
                                     array_of<Count>(lengths), array_of<Count>(run_count), Equal{}, Plus{},
                                     count, stream);
    } else {
      return public_call(storage, bytes, ExactCount{count}, stream);
    }
  };
  if (!counts_in_int<EncodeCall> && !std::is_same_v<OffsetT, I32>) state.set_note(cub_works_in_parts);
  launch_cub<OffsetT, PublicOffset<EncodeCall, cub::detail::choose_signed_offset<OffsetT>>>(
      state, in.size(), CubCalls{"cub::DeviceRunLengthEncode::Encode", public_call, exact_call});
}

template <class T, class OffsetT>
void launch_cub_find_runs(State& state, Buffer<T> in, Buffer<OffsetT> offsets, Buffer<OffsetT> lengths,
                          Buffer<OffsetT> run_count) {
  if (counts_in_int<FindRunsCall> && in.size() > std::numeric_limits<int>::max()) {
    refuse("this CUB finds runs in at most 2^31 - 1 items: its kernel computes each tile's offset as an int");
  }
  const auto public_call = [=](void* storage, std::size_t& bytes, auto count, Stream stream) {
    using Count = OffsetOf<decltype(count)>;
    const T* from = in.data();
    return cub::DeviceRunLengthEncode::NonTrivialRuns(storage, bytes, from, array_of<Count>(offsets),
                                                      array_of<Count>(lengths), array_of<Count>(run_count),
                                                      count, stream);
  };
  const auto exact_call = [=](void* storage, std::size_t& bytes, auto count, Stream stream) {
    using Count = decltype(count);
    if constexpr (counts_in_int<FindRunsCall>) {
      return RunLengthDispatch<T, Count>::FindRuns::Dispatch(
          storage, bytes, in.data(), array_of<Count>(offsets), array_of<Count>(lengths),
          array_of<Count>(run_count), Equal{}, count, stream);
    } else {
      return public_call(storage, bytes, ExactCount{count}, stream);
    }
  };
  if (!counts_in_int<FindRunsCall> && !std::is_same_v<OffsetT, I32>) state.set_note(cub_works_in_parts);
  launch_cub<OffsetT, PublicOffset<FindRunsCall, cub::detail::choose_signed_offset<OffsetT>>>(
      state, in.size(), CubCalls{"cub::DeviceRunLengthEncode::NonTrivialRuns", public_call, exact_call});
}

}  // namespace ks::builtin
