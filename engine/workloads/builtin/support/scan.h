// An exclusive scan that starts from zero, on each back end.
#pragma once

#include "library.h"

#if KS_CUDA
#include "cub_scan.h"
#endif

namespace ks::builtin {

template <class OffsetT, class T, class Op>
void launch_exclusive_scan(State& state, Buffer<T> in, Buffer<T> out, Op op) {
  const auto count = static_cast<OffsetT>(in.size());
#if KS_CUDA
  launch_cub_scan<OffsetT>(state, in, out, op);
#elif KS_HIP
  if constexpr (std::is_same_v<OffsetT, U64>) {
    state.set_note(rocprim_takes_u64);
    launch_with_storage(state, [=](void* storage, std::size_t& bytes, Stream stream) {
      return rocprim::exclusive_scan(storage, bytes, in.data(), out.data(), T{}, count, op, stream);
    });
  } else {
    converted(rocprim_takes_u64);
  }
#else
  state.launch([=](Stream) {
    const T* from = in.data();
    T* to = out.data();
    T running{};
    for (OffsetT i = 0; i < count; ++i) {
      to[i] = running;
      running = op(running, from[i]);
    }
  });
#endif
  state.set_items(count);
  state.set_bytes(2.0 * count * sizeof(T));
}

}  // namespace ks::builtin
