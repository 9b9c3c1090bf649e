// cub::DeviceScan::ExclusiveSumByKey, with any offset type.
#pragma once

#include <cub/device/device_scan.cuh>

#include "cub_launch.h"
#include "cub_layers.h"

KS_DETECT_CUB_LAYER(ScanByKeyLayer, scan_by_key)

namespace ks::builtin {

template <class Count>
using ScanByKeyCall = decltype(cub::DeviceScan::ExclusiveSumByKey(
    any_storage, any_bytes, any_array, any_array, any_array, Count{}, Equal{}, Stream{}));

#if CUB_VERSION < 300000
template <class KeyT, class ValueT, class OffsetT>
cudaError_t scan_by_key_in(DispatchClasses, void* storage, std::size_t& bytes, const KeyT* keys,
                           const ValueT* in, ValueT* out, OffsetT count, Stream stream) {
  using Scan = cub::DispatchScanByKey<const KeyT*, const ValueT*, ValueT*, Equal, Plus, ValueT, OffsetT>;
  return Scan::Dispatch(storage, bytes, keys, in, out, Equal{}, Plus{}, ValueT{}, count, stream);
}
#elif CUB_VERSION < 300500
/// DispatchScanByKey takes only unsigned offsets, but its kernels take any. So its host code counts tiles in
/// the unsigned twin of OffsetT, and is handed CUB's own kernels, with CUB's own tuning, built for OffsetT.
template <class KeyT, class ValueT, class OffsetT>
struct ScanByKeyWithKernels {
  using Sum = std::decay_t<std::invoke_result_t<Plus, ValueT, ValueT>>;
  using Tuning = cub::detail::scan_by_key::policy_hub<const KeyT*, Sum, ValueT, Plus>;
  using Host = cub::DispatchScanByKey<const KeyT*, const ValueT*, ValueT*, Equal, Plus, ValueT,
                                      std::make_unsigned_t<OffsetT>, Sum, Tuning>;

  Host host;

  /// CUB calls this with the tuning for the device.
  template <class Policy>
  cudaError_t Invoke() {
    namespace kernels = cub::detail::scan_by_key;
    using Tiles = typename Host::ScanByKeyTileStateT;
    return host.template Invoke<Policy>(
        kernels::DeviceScanByKeyInitKernel<Tiles, const KeyT*, OffsetT>,
        kernels::DeviceScanByKeyKernel<typename Tuning::MaxPolicy, const KeyT*, const ValueT*, ValueT*, Tiles,
                                       Equal, Plus, ValueT, OffsetT, Sum>);
  }
};

template <class KeyT, class ValueT, class OffsetT>
cudaError_t scan_by_key_in(DispatchClasses, void* storage, std::size_t& bytes, const KeyT* keys,
                           const ValueT* in, ValueT* out, OffsetT count, Stream stream) {
  using Scan = ScanByKeyWithKernels<KeyT, ValueT, OffsetT>;
  int ptx_version = 0;
  if (const cudaError_t error = cub::PtxVersion(ptx_version)) return error;
  Scan scan{typename Scan::Host(storage, bytes, keys, in, out, Equal{}, Plus{}, ValueT{}, count, stream,
                                ptx_version)};
  return Scan::Tuning::MaxPolicy::Invoke(ptx_version, scan);
}
#endif

#if CUB_VERSION >= 300400
/// This too counts tiles in the unsigned twin of OffsetT, and is handed kernels built for OffsetT.
template <class KeyT, class ValueT, class OffsetT>
cudaError_t scan_by_key_in(DispatchFunctions, void* storage, std::size_t& bytes, const KeyT* keys,
                           const ValueT* in, ValueT* out, OffsetT count, Stream stream) {
  using Sum = std::decay_t<std::invoke_result_t<Plus, ValueT, ValueT>>;
  using Tuning = cub::detail::scan_by_key::policy_selector_from_types<KeyT, Sum, ValueT, Plus>;
  using Kernels =
      cub::detail::scan_by_key::DeviceScanByKeyKernelSource<Tuning, const KeyT*, const ValueT*, ValueT*,
                                                            Equal, Plus, ValueT, OffsetT, Sum>;
  return cub::detail::scan_by_key::dispatch(storage, bytes, keys, in, out, Equal{}, Plus{}, ValueT{},
                                            static_cast<std::make_unsigned_t<OffsetT>>(count), stream,
                                            Tuning{}, Kernels{});
}
#endif

template <class OffsetT, class KeyT, class ValueT>
void launch_cub_scan_by_key(State& state, Buffer<KeyT> keys, Buffer<ValueT> in, Buffer<ValueT> out) {
  const auto public_call = [=](void* storage, std::size_t& bytes, auto count, Stream stream) {
    const KeyT* key = keys.data();
    const ValueT* from = in.data();
    return cub::DeviceScan::ExclusiveSumByKey(storage, bytes, key, from, out.data(), count, Equal{}, stream);
  };
  const auto exact_call = [=](void* storage, std::size_t& bytes, auto count, Stream stream) {
    return scan_by_key_in(ScanByKeyLayer{}, storage, bytes, keys.data(), in.data(), out.data(), count,
                          stream);
  };
  launch_cub<OffsetT, PublicOffset<ScanByKeyCall, cub::detail::choose_offset<OffsetT>>>(
      state, in.size(), CubCalls{"cub::DeviceScan::ExclusiveSumByKey", public_call, exact_call});
}

}  // namespace ks::builtin
