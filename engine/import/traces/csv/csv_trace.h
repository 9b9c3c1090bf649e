// The CSV traces of rocprof, rocprofv2, rocprofv3, Nsight Systems and nvprof.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/import/input/input.h"
#include "engine/import/traces/trace.h"

namespace ks {

/// Nothing, and no input consumed, if there is no such table.
std::optional<Trace> read_csv_trace(Input& input, const TraceOptions& options);

/// For text that no reader took: if it is a profiler's table without events, why, and what to do.
std::optional<std::string> explain_csv_without_events(std::string_view text);

}  // namespace ks
