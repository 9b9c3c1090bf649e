// Any SQLite file: a .kscope file or a profiler's database.
#pragma once

#include <optional>

#include "engine/import/input/input.h"
#include "engine/import/traces/trace.h"

namespace ks {

/// Nothing, and no input consumed, if it is not SQLite. Throws Error for another program's database.
std::optional<Trace> read_database(Input& input, const TraceOptions& options);

}  // namespace ks
