// The causes that only hardware counters show.
#pragma once

#include "engine/analysis/causes/causes.h"

namespace ks {

/// Counters differ a little between any two runs, so a change must be large beside the change in time.
std::vector<Cause> causes_in_counters(const KernelFigures& ref, const KernelFigures& cmp, SlowerSide slower);

/// The cycles for which warps waited, for each instruction that they ran.
std::optional<double> stall_cycles(const KernelFigures& kernel, const CounterSpec& stall);

}  // namespace ks
