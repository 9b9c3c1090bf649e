// What calls to CUB and to rocPRIM have in common.
#pragma once

#include <kernelscope/workload.h>

#if KS_CUDA
#include <cub/thread/thread_operators.cuh>
#include <cub/version.cuh>
#include <cuda/std/functional>
#elif KS_HIP
#include <rocprim/rocprim.hpp>
#endif

namespace ks::builtin {

// CUB picks its tuning by the operator's type, so sums must use the very type that it knows.
#if KS_CUDA && CUB_VERSION < 200800
using Plus = cub::Sum;
using Equal = cub::Equality;
#elif KS_CUDA
using Plus = cuda::std::plus<>;
using Equal = cuda::std::equal_to<>;
#else
struct Plus {
  template <class T>
  KS_HOST_DEVICE T operator()(const T& a, const T& b) const {
    return static_cast<T>(a + b);
  }
};
#endif

#if !KS_HOST
/// Times call(storage, bytes, stream), which like both libraries only sets `bytes` when `storage` is null.
template <class Call>
void launch_with_storage(State& state, Call call) {
  std::size_t needed = 0;
  require(call(nullptr, needed, state.stream()));
  const auto storage = state.buffer<U8>(static_cast<I64>(std::max<std::size_t>(needed, 1)));
  state.launch([=](Stream stream) {
    auto bytes = static_cast<std::size_t>(storage.size());
    require(call(storage.data(), bytes, stream));
  });
}
#endif

#if KS_CUDA
constexpr const char* cub_works_in_parts =
    "CUB uses this type for totals and for where each part of 2^31 items starts; offsets within a part are "
    "I32";
#elif KS_HIP
/// For an algorithm whose item count is a size_t. Only U64 is measured, and it carries this as a note.
constexpr const char* rocprim_takes_u64 =
    "rocPRIM has no choice of offset type here: it takes a size_t (U64) and splits large inputs into "
    "launches with 32-bit offsets";
/// For an algorithm whose item count is an unsigned int.
constexpr const char* rocprim_takes_u32 =
    "rocPRIM has no choice of offset type here: it takes an unsigned int (U32)";
#endif

}  // namespace ks::builtin
