// An exclusive sum that starts again from zero wherever the key changes, on each back end.
#pragma once

#include "library.h"

#if KS_CUDA
#include <cub/device/dispatch/dispatch_scan_by_key.cuh>
#endif

namespace ks::builtin {

#if KS_CUDA
#if CUB_VERSION < 300000
template <class KeyT, class ValueT, class OffsetT>
using ScanByKeyDispatch =
    cub::DispatchScanByKey<const KeyT*, const ValueT*, ValueT*, Equal, Plus, ValueT, OffsetT>;
#elif CUB_VERSION < 300400
/// DispatchScanByKey takes only unsigned offsets, but its kernels take any. So its host code counts tiles in
/// the unsigned twin of OffsetT, and is handed CUB's own kernels, with CUB's own tuning, built for OffsetT.
template <class KeyT, class ValueT, class OffsetT>
struct ScanByKeyDispatch {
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

  static cudaError_t Dispatch(void* storage, std::size_t& bytes, const KeyT* keys, const ValueT* in,
                              ValueT* out, Equal equal, Plus plus, ValueT start, OffsetT count,
                              Stream stream) {
    int ptx_version = 0;
    require(cub::PtxVersion(ptx_version));
    ScanByKeyDispatch dispatch{
        Host(storage, bytes, keys, in, out, equal, plus, start, count, stream, ptx_version)};
    return Tuning::MaxPolicy::Invoke(ptx_version, dispatch);
  }
};
#else
/// The same idea, for the function that took the place of DispatchScanByKey.
template <class KeyT, class ValueT, class OffsetT>
struct ScanByKeyDispatch {
  using Sum = std::decay_t<std::invoke_result_t<Plus, ValueT, ValueT>>;
  using Tuning = cub::detail::scan_by_key::policy_selector_from_types<KeyT, Sum, ValueT, Plus>;
  using Kernels =
      cub::detail::scan_by_key::DeviceScanByKeyKernelSource<Tuning, const KeyT*, const ValueT*, ValueT*,
                                                            Equal, Plus, ValueT, OffsetT, Sum>;

  static cudaError_t Dispatch(void* storage, std::size_t& bytes, const KeyT* keys, const ValueT* in,
                              ValueT* out, Equal equal, Plus plus, ValueT start,
                              std::make_unsigned_t<OffsetT> count, Stream stream) {
    return cub::detail::scan_by_key::dispatch(storage, bytes, keys, in, out, equal, plus, start, count,
                                              stream, Tuning{}, Kernels{});
  }
};
#endif
#endif

template <class OffsetT, class KeyT, class ValueT>
void launch_scan_by_key(State& state, Buffer<KeyT> keys, Buffer<ValueT> in, Buffer<ValueT> out) {
  const auto count = static_cast<OffsetT>(in.size());
#if KS_CUDA
  launch_with_storage(state, [=](void* storage, std::size_t& bytes, Stream stream) {
    return ScanByKeyDispatch<KeyT, ValueT, OffsetT>::Dispatch(
        storage, bytes, keys.data(), in.data(), out.data(), Equal{}, Plus{}, ValueT{}, count, stream);
  });
#elif KS_HIP
  if constexpr (std::is_same_v<OffsetT, U64>) {
    state.set_note(rocprim_takes_u64);
    launch_with_storage(state, [=](void* storage, std::size_t& bytes, Stream stream) {
      return rocprim::exclusive_scan_by_key(storage, bytes, keys.data(), in.data(), out.data(), ValueT{},
                                            count, rocprim::plus<ValueT>(), rocprim::equal_to<KeyT>(),
                                            stream);
    });
  } else {
    converted(rocprim_takes_u64);
  }
#else
  state.launch([=](Stream) {
    const KeyT* key = keys.data();
    const ValueT* from = in.data();
    ValueT* to = out.data();
    ValueT running{};
    for (OffsetT i = 0; i < count; ++i) {
      if (i > 0 && key[i] != key[i - 1]) running = ValueT{};
      to[i] = running;
      running = Plus{}(running, from[i]);
    }
  });
#endif
  state.set_items(count);
  state.set_bytes(static_cast<double>(count) * (sizeof(KeyT) + 2 * sizeof(ValueT)));
}

}  // namespace ks::builtin
