// @summary Exclusive prefix maximum, with an operator that the library has no tuning for
// @backends cuda hip host
// @axis T type I8 I16 I32 I64 I128 F32 F64 C64 | I32 F64
// @axis OffsetT type I32 U32 I64 U64
// @axis Elements integer 2^16 2^20 2^24 2^28 | 2^14 2^16 2^18
#include "support/scan.h"
#include "support/scan_inputs.h"

/// Complex numbers are ordered by magnitude and then by phase, which makes theirs a costly operator.
struct Larger {
  template <class T>
  KS_HOST_DEVICE T operator()(const T& a, const T& b) const {
    if constexpr (ks::builtin::is_complex<T>) {
      const auto magnitude_a = std::hypot(a.real, a.imag);
      const auto magnitude_b = std::hypot(b.real, b.imag);
      if (magnitude_a != magnitude_b) return magnitude_a < magnitude_b ? b : a;
      return std::atan2(a.imag, a.real) < std::atan2(b.imag, b.real) ? b : a;
    } else {
      return a < b ? b : a;
    }
  }
};

template <class T>
struct MaximumBefore {
  ks::builtin::NoisyStairs<T> stairs;
  KS_HOST_DEVICE T operator()(std::int64_t i) const { return stairs.maximum_before(i); }
};

template <class T, class OffsetT>
void workload(ks::State& state) {
  using namespace ks::builtin;
  const std::int64_t count = state.count<OffsetT>("Elements");
  const NoisyStairs<T> stairs(state.seed(), count);
  const auto in = state.input<T>(count, stairs);
  const auto out = state.buffer<T>(count);
  launch_exclusive_scan<OffsetT>(state, in, out, Larger{});
  state.expect(out, MaximumBefore<T>{stairs});
}
