// Times a public CUB call. For an offset type that the public call does not pick, times a substitute, and
// marks the row as a stand-in unless that is seen to launch what the public call launches.
#pragma once

#include "captured_kernels.h"
#include "cub_offsets.h"
#include "library.h"

namespace ks::builtin {

/// One algorithm, called in two ways. Each is a function of (storage, bytes, count, stream).
template <class Public, class Exact>
struct CubCalls {
  const char* name;
  Public public_call;
  Exact exact_call;  // Its kernels use the type of `count` for offsets.
  I64 most_captured_items = std::numeric_limits<I64>::max();
};

template <class Public, class Exact, class... Limit>
CubCalls(const char*, Public, Exact, Limit...) -> CubCalls<Public, Exact>;

/// Why the exact call with OffsetT says nothing about the public call. Empty if it does.
template <class OffsetT, class PublicT, class Calls>
std::string departure_from_public_call(const Calls& calls, I64 items) {
  constexpr std::size_t most_storage = std::size_t{64} << 20U;
  constexpr auto most_items =
      static_cast<I64>(std::min<U64>(std::numeric_limits<PublicT>::max(), ~U64{0} / 2));
  const std::string name = calls.name;
  try {
    auto count =
        static_cast<PublicT>(std::clamp<I64>(items, 1, std::min(most_items, calls.most_captured_items)));
    while (count > 1 && storage_needed(calls.public_call, count) > most_storage) count /= 2;

    // A kernel's template arguments include its tuning, so equal addresses mean equal tuning.
    const KernelLaunches expected = captured_kernels(calls.public_call, count);
    if (captured_kernels(calls.exact_call, count) != expected) {
      return "this offset type needs a call below " + name +
             ", and in this CCCL that call has other kernels or tuning";
    }
    const KernelLaunches timed = captured_kernels(calls.exact_call, static_cast<OffsetT>(count));
    if (kernel_templates(timed) != kernel_templates(expected)) {
      return name + " never picks this offset type, and runs other kernels with the type that it does pick";
    }
    return "";
  } catch (const std::runtime_error& error) {
    static_cast<void>(cudaGetLastError());
    return "the launches for this offset type could not be compared with those of " + name + ": " +
           error.what();
  }
}

/// PublicT is the offset type that the public call picks when it is given an OffsetT.
template <class OffsetT, class PublicT, class Calls>
void launch_cub(State& state, I64 items, const Calls& calls) {
  constexpr bool is_public =
      sizeof(OffsetT) == sizeof(PublicT) && std::is_signed_v<OffsetT> == std::is_signed_v<PublicT>;
  if constexpr (!is_public) state.set_stand_in(departure_from_public_call<OffsetT, PublicT>(calls, items));
  launch_with_storage(state, [=](void* storage, std::size_t& bytes, Stream stream) {
    if constexpr (is_public) {
      return calls.public_call(storage, bytes, static_cast<OffsetT>(items), stream);
    } else {
      return calls.exact_call(storage, bytes, static_cast<OffsetT>(items), stream);
    }
  });
}

}  // namespace ks::builtin
