// cub::DeviceSelect and cub::DevicePartition, with any offset type.
#pragma once

#include <cub/device/device_partition.cuh>
#include <cub/device/device_select.cuh>

#include "cub_launch.h"
#include "cub_layers.h"
#include "selection.h"

KS_DETECT_CUB_LAYER(SelectLayer, select)

namespace ks::builtin {

template <class Count>
using SelectCall = decltype(cub::DeviceSelect::Flagged(any_storage, any_bytes, any_array, any_array,
                                                       any_array, any_array, Count{}, Stream{}));
template <class Count>
using PartitionCall = decltype(cub::DevicePartition::Flagged(any_storage, any_bytes, any_array, any_array,
                                                             any_array, any_array, Count{}, Stream{}));

template <Selection selection, class T, class Chooser, class Selected, class Count>
cudaError_t select_publicly(void* storage, std::size_t& bytes, const T* in, Chooser chooser, T* out,
                            Selected* selected, Count count, Stream stream) {
  if constexpr (std::is_same_v<Chooser, Flags>) {
    const bool* flags = chooser.data();
    if constexpr (selection == Selection::partition) {
      return cub::DevicePartition::Flagged(storage, bytes, in, flags, out, selected, count, stream);
    } else if constexpr (selection == Selection::in_place) {
      return cub::DeviceSelect::Flagged(storage, bytes, out, flags, selected, count, stream);
    } else {
      return cub::DeviceSelect::Flagged(storage, bytes, in, flags, out, selected, count, stream);
    }
  } else if constexpr (selection == Selection::partition) {
    return cub::DevicePartition::If(storage, bytes, in, out, selected, count, chooser, stream);
  } else if constexpr (selection == Selection::in_place) {
    return cub::DeviceSelect::If(storage, bytes, out, selected, count, chooser, stream);
  } else {
    return cub::DeviceSelect::If(storage, bytes, in, out, selected, count, chooser, stream);
  }
}

#if CUB_VERSION >= 300000
template <Selection selection>
constexpr auto select_impl = selection == Selection::partition  ? cub::SelectImpl::Partition
                             : selection == Selection::in_place ? cub::SelectImpl::SelectPotentiallyInPlace
                                                                : cub::SelectImpl::Select;
#endif

#if CUB_VERSION < 300500
template <Selection selection, class In, class Flag, class T, class Predicate, class OffsetT>
cudaError_t select_in(DispatchClasses, void* storage, std::size_t& bytes, In* in, Flag* flags, T* out,
                      OffsetT* selected, Predicate predicate, OffsetT count, Stream stream) {
  using Select = cub::DispatchSelectIf<In*, Flag*, T*, OffsetT*, Predicate, cub::NullType, OffsetT,
#if CUB_VERSION < 300000
                                       selection == Selection::partition, selection == Selection::in_place>;
#else
                                       select_impl<selection>>;
#endif
  return Select::Dispatch(storage, bytes, in, flags, out, selected, predicate, cub::NullType{}, count,
                          stream);
}
#endif

#if CUB_VERSION >= 300400
template <Selection selection, class In, class Flag, class T, class Predicate, class OffsetT>
cudaError_t select_in(DispatchFunctions, void* storage, std::size_t& bytes, In* in, Flag* flags, T* out,
                      OffsetT* selected, Predicate predicate, OffsetT count, Stream stream) {
  return cub::detail::select::dispatch<select_impl<selection>>(storage, bytes, in, flags, out, selected,
                                                               predicate, cub::NullType{}, count, stream);
}
#endif

template <Selection selection, class T, class Chooser, class OffsetT>
void launch_selection(State& state, Buffer<T> in, Chooser chooser, Buffer<T> out, Buffer<OffsetT> selected) {
  constexpr bool partitions = selection == Selection::partition;
  const auto public_call = [=](void* storage, std::size_t& bytes, auto count, Stream stream) {
    return select_publicly<selection>(storage, bytes, in.data(), chooser, out.data(),
                                      array_of<decltype(count)>(selected), count, stream);
  };
  const auto exact_call = [=](void* storage, std::size_t& bytes, auto count, Stream stream) {
    std::conditional_t<selection == Selection::in_place, T, const T>* from = in.data();
    auto* total = array_of<decltype(count)>(selected);
    if constexpr (partitions && !counts_in_int<PartitionCall>) {
      return select_publicly<selection>(storage, bytes, from, chooser, out.data(), total, ExactCount{count},
                                        stream);
    } else if constexpr (std::is_same_v<Chooser, Flags>) {
      const bool* flags = chooser.data();
      return select_in<selection>(SelectLayer{}, storage, bytes, from, flags, out.data(), total,
                                  cub::NullType{}, count, stream);
    } else {
      cub::NullType* no_flags = nullptr;
      return select_in<selection>(SelectLayer{}, storage, bytes, from, no_flags, out.data(), total, chooser,
                                  count, stream);
    }
  };

  // DeviceSelect is no template over its count.
  using SelectOffset = std::conditional_t<counts_in_int<SelectCall>, I32, I64>;
  using PartitionOffset = PublicOffset<PartitionCall, cub::detail::choose_signed_offset<OffsetT>>;
  if (!counts_in_int<SelectCall> && !std::is_same_v<OffsetT, I32>) state.set_note(cub_works_in_parts);
  launch_cub<OffsetT, std::conditional_t<partitions, PartitionOffset, SelectOffset>>(
      state, in.size(),
      CubCalls{partitions ? "cub::DevicePartition" : "cub::DeviceSelect", public_call, exact_call});
}

}  // namespace ks::builtin
