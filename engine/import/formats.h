// Chooses the reader for an input by its content.
#pragma once

#include "engine/import/input/input.h"
#include "engine/import/load.h"
#include "engine/import/traces/trace.h"

namespace ks {

/// Reads one input of any format, keeping the dispatches that overlap `window`. Throws Error, with the
/// list of formats if it is none of them.
Trace read_input(Input& input, const LoadOptions& options, TimeWindow window = {});

}  // namespace ks
