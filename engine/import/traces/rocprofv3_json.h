// What `rocprofv3 --output-format json` writes.
#pragma once

#include <optional>

#include "engine/import/input/input.h"
#include "engine/import/traces/trace.h"

namespace ks {

/// Reads kernels, copies, HIP calls and ROCTX ranges, and never a process's environment or command line.
/// Nothing, and no input consumed, for another format.
std::optional<Trace> read_rocprofv3_json(Input& input, const TraceOptions& options);

}  // namespace ks
