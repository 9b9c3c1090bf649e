// Finds out which offset type a public CUB call picks, and makes it pick another.
#pragma once

#include <kernelscope/workload.h>

#include <cub/detail/choose_offset.cuh>

namespace ks::builtin {

/// An item count that a public call must not widen or change in sign. A call that is a template over its
/// count asks one of CUB's traits for the offset type, and those are specialized below.
template <class OffsetT>
struct ExactCount {
  OffsetT count;
  KS_HOST_DEVICE operator OffsetT() const { return count; }
};

template <class OffsetT>
ExactCount(OffsetT) -> ExactCount<OffsetT>;

/// The integer type of a count, exact or plain.
template <class Count>
using OffsetOf = decltype(+Count{});

}  // namespace ks::builtin

CUB_NAMESPACE_BEGIN
namespace detail {

template <class OffsetT>
struct choose_offset<ks::builtin::ExactCount<OffsetT>> {
  using type = OffsetT;
};

// CUB has this trait only from 2.7.
template <class>
struct choose_signed_offset;

template <class OffsetT>
struct choose_signed_offset<ks::builtin::ExactCount<OffsetT>> {
  using type = OffsetT;
  KS_HOST_DEVICE static cudaError_t is_exceeding_offset_type(OffsetT) { return cudaSuccess; }
};

}  // namespace detail
CUB_NAMESPACE_END

namespace ks::builtin {

/// Converts to T and to nothing else.
template <class T>
struct Only {
  template <class To, std::enable_if_t<std::is_same_v<To, T>, int> = 0>
  operator To() const;
};

template <template <class> class Call, class Count, class = void>
constexpr bool accepts = false;
template <template <class> class Call, class Count>
constexpr bool accepts<Call, Count, std::void_t<Call<Count>>> = true;

/// Whether a public call still takes its item count as an int. Call<Count> is the type of such a call.
template <template <class> class Call>
constexpr bool counts_in_int = accepts<Call, Only<int>> && !accepts<Call, Only<I64>>;

/// Arguments for such a Call, which is never evaluated.
extern void* any_storage;
extern std::size_t any_bytes;
extern int* any_array;

struct AlwaysInt {
  using type = int;
};

/// The offset type of a public call that, once past counting in int, asks `Trait`.
template <template <class> class Call, class Trait>
using PublicOffset = typename std::conditional_t<counts_in_int<Call>, AlwaysInt, Trait>::type;

/// An array of offsets or counts, for a call whose offset type is Count. Count differs from the array's own
/// type only in calls that are captured and never run.
template <class Count, class OffsetT>
Count* array_of(Buffer<OffsetT> buffer) {
  return reinterpret_cast<Count*>(buffer.data());
}

}  // namespace ks::builtin
