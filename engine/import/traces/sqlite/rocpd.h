// The rocpd database that rocprofv3 writes by default.
#pragma once

#include <optional>

#include "engine/import/input/input.h"
#include "engine/import/traces/trace.h"
#include "engine/sqlite/database.h"

namespace ks {

/// Reads GPU work, ROCTX ranges and GPU names, and never a process's environment or command line.
/// Nothing if the database is another program's.
std::optional<Trace> read_rocpd(const sqlite::Database& database, const Input& input,
                                const TraceOptions& options);

}  // namespace ks
