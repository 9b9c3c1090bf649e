// What `compare --json` adds where the sides are traces. Include this in .cpp files only: it is heavy.
#pragma once

#include "app/commands/frame/json_output.h"
#include "engine/analysis/compare/comparison.h"

namespace ks {

void add_kernel_json(Json& row, const KernelChange& kernel);
/// Adds "totals", "steps" and "elapsed", which are null for benchmarks.
void add_totals_json(Json& object, const Comparison& comparison);

}  // namespace ks
