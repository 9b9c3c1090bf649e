// @summary Exclusive prefix sum within runs of equal keys, 1 to 5,200 items long
// @backends cuda hip host
// @axis KeyT type I8 I16 I32 I64 I128 F32 F64 C64 | I32
// @axis ValueT type I8 I16 I32 I64 I128 | I32 I64
// @axis OffsetT type I32 U32 I64 U64
// @axis Elements integer 2^16 2^20 2^24 2^28 | 2^14 2^16 2^18
#include "support/scan_by_key.h"
#include "support/scan_inputs.h"
#include "support/segments.h"

template <class T>
struct SumWithinSegment {
  ks::builtin::RandomSteps<T> steps;
  ks::builtin::Segments segments;
  KS_HOST_DEVICE T operator()(std::int64_t i) const {
    return steps.sum(segments.begin(segments.index_of(i)), i);
  }
};

template <class KeyT, class ValueT, class OffsetT>
void workload(ks::State& state) {
  using namespace ks::builtin;
  const std::int64_t count = state.count<OffsetT>("Elements");
  const Segments segments(state.seed(), count, 1, 5200);
  const RandomSteps<ValueT> steps{state.seed()};
  const auto keys = state.input<KeyT>(count, SegmentKeys<KeyT>{segments});
  const auto in = state.input<ValueT>(count, steps);
  const auto out = state.buffer<ValueT>(count);
  launch_scan_by_key<OffsetT>(state, keys, in, out);
  state.expect(out, SumWithinSegment<ValueT>{steps, segments});
}
