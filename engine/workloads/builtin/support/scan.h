// An exclusive scan that starts from zero, on each back end.
#pragma once

#include "library.h"

#if KS_CUDA
#include <cub/device/dispatch/dispatch_scan.cuh>
#endif

namespace ks::builtin {

#if KS_CUDA
#if CUB_VERSION < 300000
template <class T, class Op, class OffsetT>
using ScanDispatch = cub::DispatchScan<const T*, T*, Op, cub::detail::InputValue<T>, OffsetT>;
#elif CUB_VERSION < 300400
/// DispatchScan takes only unsigned offsets, but its kernel takes any. So the host code counts tiles in the
/// unsigned twin of OffsetT, and launches CUB's own kernel, with CUB's own tuning, built for OffsetT itself.
template <class T, class Op, class OffsetT, class Sum = std::decay_t<std::invoke_result_t<Op, T, T>>,
          class Tuning = cub::detail::scan::policy_hub<T, T, Sum, OffsetT, Op>>
using ScanDispatch =
    cub::DispatchScan<const T*, T*, Op, cub::detail::InputValue<T>, std::make_unsigned_t<OffsetT>, Sum,
                      cub::ForceInclusive::No, Tuning,
                      cub::detail::scan::DeviceScanKernelSource<typename Tuning::MaxPolicy, const T*, T*, Op,
                                                                cub::detail::InputValue<T>, OffsetT, Sum,
                                                                cub::ForceInclusive::No>>;
#else
/// The same idea, for the function that took the place of DispatchScan.
template <class T, class Op, class OffsetT>
struct ScanDispatch {
  using Start = cub::detail::InputValue<T>;
  using Sum = std::decay_t<std::invoke_result_t<Op, T, T>>;
  using Tuning = cub::detail::scan::policy_selector_from_types<const T*, T*, Sum, OffsetT, Op>;
  using Kernels = cub::detail::scan::DeviceScanKernelSource<Tuning, const T*, T*, Op, Start, OffsetT, Sum,
                                                            cub::ForceInclusive::No>;

  static cudaError_t Dispatch(void* storage, std::size_t& bytes, const T* in, T* out, Op op, Start start,
                              std::make_unsigned_t<OffsetT> count, Stream stream) {
    return cub::detail::scan::dispatch(storage, bytes, in, out, op, start, count, stream, Tuning{},
                                       Kernels{});
  }
};
#endif
#endif

template <class OffsetT, class T, class Op>
void launch_exclusive_scan(State& state, Buffer<T> in, Buffer<T> out, Op op) {
  const auto count = static_cast<OffsetT>(in.size());
#if KS_CUDA
  launch_with_storage(state, [=](void* storage, std::size_t& bytes, Stream stream) {
    return ScanDispatch<T, Op, OffsetT>::Dispatch(storage, bytes, in.data(), out.data(), op,
                                                  cub::detail::InputValue<T>(T{}), count, stream);
  });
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
