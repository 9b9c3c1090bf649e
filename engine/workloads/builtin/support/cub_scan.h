// cub::DeviceScan's exclusive scans, with any offset type.
#pragma once

#include <cub/device/device_scan.cuh>

#include "cub_launch.h"
#include "cub_layers.h"

KS_DETECT_CUB_LAYER(ScanLayer, scan)

namespace ks::builtin {

template <class Count>
using ScanCall =
    decltype(cub::DeviceScan::ExclusiveSum(any_storage, any_bytes, any_array, any_array, Count{}, Stream{}));

#if CUB_VERSION < 300500
template <class T, class Op, class OffsetT>
cudaError_t scan_in(DispatchClasses, void* storage, std::size_t& bytes, const T* in, T* out, Op op,
                    OffsetT count, Stream stream) {
  using Start = cub::detail::InputValue<T>;
#if CUB_VERSION < 300000
  using Scan = cub::DispatchScan<const T*, T*, Op, Start, OffsetT>;
#else
  // The dispatch takes only unsigned offsets, but its kernel takes any. So the host code counts tiles in the
  // unsigned twin of OffsetT, and launches CUB's own kernel, with CUB's own tuning, built for OffsetT itself.
  using Sum = std::decay_t<std::invoke_result_t<Op, T, T>>;
  using Tuning = cub::detail::scan::policy_hub<T, T, Sum, OffsetT, Op>;
  using Kernels = cub::detail::scan::DeviceScanKernelSource<typename Tuning::MaxPolicy, const T*, T*, Op,
                                                            Start, OffsetT, Sum, cub::ForceInclusive::No>;
  using Scan = cub::DispatchScan<const T*, T*, Op, Start, std::make_unsigned_t<OffsetT>, Sum,
                                 cub::ForceInclusive::No, Tuning, Kernels>;
#endif
  return Scan::Dispatch(storage, bytes, in, out, op, Start(T{}), count, stream);
}
#endif

#if CUB_VERSION >= 300400
/// This too counts tiles in the unsigned twin of OffsetT, and is handed kernels built for OffsetT.
template <class T, class Op, class OffsetT>
cudaError_t scan_in(DispatchFunctions, void* storage, std::size_t& bytes, const T* in, T* out, Op op,
                    OffsetT count, Stream stream) {
  using Start = cub::detail::InputValue<T>;
  using Sum = std::decay_t<std::invoke_result_t<Op, T, T>>;
  using Tuning = cub::detail::scan::policy_selector_from_types<const T*, T*, Sum, OffsetT, Op>;
  using Kernels = cub::detail::scan::DeviceScanKernelSource<Tuning, const T*, T*, Op, Start, OffsetT, Sum,
                                                            cub::ForceInclusive::No>;
  return cub::detail::scan::dispatch(storage, bytes, in, out, op, Start(T{}),
                                     static_cast<std::make_unsigned_t<OffsetT>>(count), stream, Tuning{},
                                     Kernels{});
}
#endif

template <class OffsetT, class T, class Op>
void launch_cub_scan(State& state, Buffer<T> in, Buffer<T> out, Op op) {
  const auto public_call = [=](void* storage, std::size_t& bytes, auto count, Stream stream) {
    const T* from = in.data();
    if constexpr (std::is_same_v<Op, Plus>) {
      return cub::DeviceScan::ExclusiveSum(storage, bytes, from, out.data(), count, stream);
    } else {
      return cub::DeviceScan::ExclusiveScan(storage, bytes, from, out.data(), op, T{}, count, stream);
    }
  };
  const auto exact_call = [=](void* storage, std::size_t& bytes, auto count, Stream stream) {
    return scan_in(ScanLayer{}, storage, bytes, in.data(), out.data(), op, count, stream);
  };
  launch_cub<OffsetT, PublicOffset<ScanCall, cub::detail::choose_offset<OffsetT>>>(
      state, in.size(), CubCalls{"cub::DeviceScan", public_call, exact_call});
}

}  // namespace ks::builtin
