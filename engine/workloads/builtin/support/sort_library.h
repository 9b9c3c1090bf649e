// What the sorts have in common.
#pragma once

#include "library.h"

namespace ks::builtin {

template <class T>
struct SortBuffers {
  Buffer<T> in;
  Buffer<T> out;
};

/// In place of SortBuffers for the values, where there are only keys.
struct NoValues {};

#if KS_HIP
template <class KeyT>
constexpr bool rocprim_sorts = sizeof(KeyT) < 16 || ROCPRIM_VERSION_MAJOR >= 4;
constexpr const char* rocprim_lacks_wide_keys = "128-bit keys are sorted only with rocPRIM 4 or later";
#endif

}  // namespace ks::builtin
