// Selection and partition, by flags or by a predicate, on each back end.
#pragma once

#include "library.h"
#include "selection.h"

#if KS_CUDA
#include "cub_select.h"
#endif

namespace ks::builtin {

#if KS_HIP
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
#elif KS_HOST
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
