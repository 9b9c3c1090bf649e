// Chrome trace JSON, as frameworks, AMD's profilers and the timeline's export write it.
#pragma once

#include <optional>

#include "engine/import/input/input.h"
#include "engine/import/traces/trace.h"

namespace ks {

/// Nothing, and no input consumed, if there is no event list.
std::optional<Trace> read_chrome_trace(Input& input, const TraceOptions& options);

}  // namespace ks
