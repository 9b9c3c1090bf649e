// @summary Keeps the items whose flag is set; Entropy is the share kept
// @backends cuda hip host
// @axis T type I8 I16 I32 I64 I128 F32 F64 | I32
// @axis OffsetT type I32 U32 I64 U64
// @axis IsInPlace flag false true
// @axis Elements integer 2^16 2^20 2^24 2^28 | 2^14 2^17
// @axis Entropy real 1 0.544 0
#include "support/select.h"

template <class T, class OffsetT, bool IsInPlace>
void workload(ks::State& state) {
  using namespace ks::builtin;
  define_selection_flagged<IsInPlace ? Selection::in_place : Selection::to_output, T, OffsetT>(state);
}
