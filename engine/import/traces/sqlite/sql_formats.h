// The queries for each profiler's database. Each gives nothing for another program's, and none reads the
// tables that hold a process's environment, command line or output.
#pragma once

#include <optional>

#include "engine/import/traces/sqlite/sql_trace.h"

namespace ks {

/// `nsys export --type sqlite`.
std::optional<Trace> read_nsight(SqlTrace& sql);
/// `nvprof -o`.
std::optional<Trace> read_nvprof_database(SqlTrace& sql);
/// What rocprofv3 writes by default.
std::optional<Trace> read_rocpd(SqlTrace& sql);
/// rocmProfileData's .rpd.
std::optional<Trace> read_rpd(SqlTrace& sql);
/// rocprof-compute's analysis database.
std::optional<Trace> read_compute_database(SqlTrace& sql);

}  // namespace ks
