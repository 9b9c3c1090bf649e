// Detects which layer lies below a public CUB call. Each algorithm changed layer in a commit of its own
// while CUB_VERSION stood at 3.4, so the version does not tell.
#pragma once

#include <cub/config.cuh>

namespace ks::builtin {

/// cub::Dispatch*, tuned by a policy hub. From 3.4 on, they are deprecated and their tuning is left behind.
struct DispatchClasses {};
/// cub::detail::*::dispatch, tuned by a policy selector.
struct DispatchFunctions {};

/// Qualified lookup follows a using-directive only where a namespace lacks the name itself. So these are
/// found just where CUB has nothing of that name, and code for the newer layer can still be parsed there.
namespace absent {
template <class...>
DispatchClasses dispatch(DispatchClasses);
template <class...>
struct policy_selector_from_types;
template <class...>
struct DeviceScanByKeyKernelSource;
}  // namespace absent

}  // namespace ks::builtin

/// Defines ks::builtin::Layer as the layer of cub::detail::algorithm. Use it after CUB's headers.
#define KS_DETECT_CUB_LAYER(Layer, algorithm)                                         \
  CUB_NAMESPACE_BEGIN                                                                 \
  namespace detail::algorithm {                                                       \
  using namespace ::ks::builtin::absent;                                              \
  }                                                                                   \
  CUB_NAMESPACE_END                                                                   \
  namespace ks::builtin {                                                             \
  template <class Tag>                                                                \
  auto algorithm##_layer(Tag tag) -> decltype(cub::detail::algorithm::dispatch(tag)); \
  DispatchFunctions algorithm##_layer(...);                                           \
  using Layer = decltype(algorithm##_layer(DispatchClasses{}));                       \
  }
