// The CSV of Nsight Compute, in its raw and its details page.
#pragma once

#include <optional>

#include "engine/import/input/input.h"
#include "engine/import/traces/trace.h"

namespace ks {

/// It has durations and no starts, so launches are laid end to end, with a warning. Nothing, and no input
/// consumed, if there is no such table.
std::optional<Trace> read_ncu_csv(Input& input, const TraceOptions& options);

}  // namespace ks
