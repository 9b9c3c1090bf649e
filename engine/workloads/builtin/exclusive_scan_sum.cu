// @summary Exclusive prefix sum
// @backends cuda hip host
// @axis T type I8 I16 I32 I64 I128 F32 F64 C64 | I32 F64
// @axis OffsetT type I32 U32 I64 U64
// @axis Elements integer 2^16 2^20 2^24 2^28 | 2^14 2^16 2^18
#include "support/scan.h"
#include "support/scan_inputs.h"

template <class T>
struct SumBefore {
  ks::builtin::RandomSteps<T> steps;
  KS_HOST_DEVICE T operator()(std::int64_t i) const { return steps.sum(0, i); }
};

template <class T, class OffsetT>
void workload(ks::State& state) {
  using namespace ks::builtin;
  const std::int64_t count = state.count<OffsetT>("Elements");
  const RandomSteps<T> steps{state.seed()};
  const auto in = state.input<T>(count, steps);
  const auto out = state.buffer<T>(count);
  launch_exclusive_scan<OffsetT>(state, in, out, Plus{});
  state.expect(out, SumBefore<T>{steps});
}
