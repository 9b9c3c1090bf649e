// The SQLite export of Nsight Systems.
#pragma once

#include <optional>

#include "engine/import/input/input.h"
#include "engine/import/traces/trace.h"
#include "engine/sqlite/database.h"

namespace ks {

/// Reads GPU work, NVTX ranges and GPU names. It never reads the tables that hold the process's
/// environment, command line or output. Nothing if the database is another program's.
std::optional<Trace> read_nsight(const sqlite::Database& database, const Input& input,
                                 const TraceOptions& options);

}  // namespace ks
