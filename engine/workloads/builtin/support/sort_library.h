// What the sorts of CUB and rocPRIM have in common.
#pragma once

#include "library.h"

#if KS_CUDA
// CUB's radix sort counts digits with atomicAdd on the offset type. CUDA has no overload for long, which
// is what I64 and U64 are. These add the same bits with the same instruction.
__device__ inline unsigned long atomicAdd(unsigned long* address, unsigned long value) {
  return atomicAdd(reinterpret_cast<unsigned long long*>(address), static_cast<unsigned long long>(value));
}
__device__ inline long atomicAdd(long* address, long value) {
  return atomicAdd(reinterpret_cast<unsigned long long*>(address), static_cast<unsigned long long>(value));
}

#include <cub/device/dispatch/dispatch_radix_sort.cuh>
#endif

namespace ks::builtin {

#if KS_CUDA
#if CUB_VERSION < 300000
constexpr bool ascending = false;
#else
constexpr cub::SortOrder ascending = cub::SortOrder::Ascending;
#endif

/// Tells CUB to leave the input alone. The result then lands in the second buffer.
constexpr bool may_overwrite = false;
#elif KS_HIP
template <class KeyT>
constexpr bool rocprim_sorts = sizeof(KeyT) < 16 || ROCPRIM_VERSION_MAJOR >= 4;
constexpr const char* rocprim_lacks_wide_keys = "128-bit keys are sorted only with rocPRIM 4 or later";
#endif

}  // namespace ks::builtin
