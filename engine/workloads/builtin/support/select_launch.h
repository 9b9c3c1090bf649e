// Selection and partition, by flags or by a predicate, on each back end.
#pragma once

#include "library.h"

#if KS_CUDA
#include <cub/device/dispatch/dispatch_select_if.cuh>
#endif

namespace ks::builtin {

enum class Selection {
  to_output,
  in_place,
  partition,  // Rejected items fill the output from its end, so they come out reversed.
};

/// Chooses the items whose flag is set.
using Flags = Buffer<bool>;

/// Chooses the items below a limit.
template <class T>
struct Below {
  T limit;
  KS_HOST_DEVICE bool operator()(const T& value) const { return value < limit; }
};

#if KS_CUDA
template <Selection selection, class T, class Flag, class Predicate, class OffsetT>
using SelectDispatch =
    cub::DispatchSelectIf<const T*, Flag*, T*, OffsetT*, Predicate, cub::NullType, OffsetT,
#if CUB_VERSION < 300000
                          selection == Selection::partition, selection == Selection::in_place>;
#else
                          selection == Selection::partition  ? cub::SelectImpl::Partition
                          : selection == Selection::in_place ? cub::SelectImpl::SelectPotentiallyInPlace
                                                             : cub::SelectImpl::Select>;
#endif

template <Selection selection, class T, class Chooser, class OffsetT>
void launch_selection(State& state, Buffer<T> in, Chooser chooser, Buffer<T> out, Buffer<OffsetT> selected) {
  if (CUB_VERSION >= 200800 && !std::is_same_v<OffsetT, I32>) state.set_note(cub_works_in_parts);
  const auto count = static_cast<OffsetT>(in.size());
  launch_with_storage(state, [=](void* storage, std::size_t& bytes, Stream stream) {
    using None = cub::NullType;
    if constexpr (std::is_same_v<Chooser, Flags>) {
      return SelectDispatch<selection, T, const bool, None, OffsetT>::Dispatch(
          storage, bytes, in.data(), chooser.data(), out.data(), selected.data(), None{}, None{}, count,
          stream);
    } else {
      return SelectDispatch<selection, T, None, Chooser, OffsetT>::Dispatch(
          storage, bytes, in.data(), nullptr, out.data(), selected.data(), chooser, None{}, count, stream);
    }
  });
}
#elif KS_HIP
template <Selection selection, class T, class Chooser, class OffsetT>
void launch_selection(State& state, Buffer<T> in, Chooser chooser, Buffer<T> out, Buffer<OffsetT> selected) {
  if constexpr (std::is_same_v<OffsetT, U64>) {
    state.set_note(rocprim_takes_u64);
    const auto count = static_cast<std::size_t>(in.size());
    launch_with_storage(state, [=](void* storage, std::size_t& bytes, Stream stream) {
      constexpr bool flagged = std::is_same_v<Chooser, Flags>;
      if constexpr (selection == Selection::partition && flagged) {
        return rocprim::partition(storage, bytes, in.data(), chooser.data(), out.data(), selected.data(),
                                  count, stream);
      } else if constexpr (selection == Selection::partition) {
        return rocprim::partition(storage, bytes, in.data(), out.data(), selected.data(), count, chooser,
                                  stream);
      } else if constexpr (flagged) {
        return rocprim::select(storage, bytes, in.data(), chooser.data(), out.data(), selected.data(), count,
                               stream);
      } else {
        return rocprim::select(storage, bytes, in.data(), out.data(), selected.data(), count, chooser,
                               stream);
      }
    });
  } else {
    converted(rocprim_takes_u64);
  }
}
#else
template <Selection selection, class T, class OffsetT, class Chosen>
OffsetT select_on_host(const T* from, T* to, OffsetT count, Chosen chosen) {
  OffsetT front = 0;
  [[maybe_unused]] OffsetT back = count;
  for (OffsetT i = 0; i < count; ++i) {
    if (chosen(i)) {
      to[front++] = from[i];
    } else if constexpr (selection == Selection::partition) {
      to[--back] = from[i];
    }
  }
  return front;
}

template <Selection selection, class T, class Chooser, class OffsetT>
void launch_selection(State& state, Buffer<T> in, Chooser chooser, Buffer<T> out, Buffer<OffsetT> selected) {
  const auto count = static_cast<OffsetT>(in.size());
  state.launch([=](Stream) {
    const T* from = in.data();
    if constexpr (std::is_same_v<Chooser, Flags>) {
      const bool* flags = chooser.data();
      *selected.data() =
          select_on_host<selection>(from, out.data(), count, [=](OffsetT i) { return flags[i]; });
    } else {
      *selected.data() =
          select_on_host<selection>(from, out.data(), count, [=](OffsetT i) { return chooser(from[i]); });
    }
  });
}
#endif

}  // namespace ks::builtin
