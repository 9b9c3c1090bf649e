// Finds tables among prose and logs, and hands each to the reader.
#pragma once

#include <span>

#include "engine/import/benchmarks/collector.h"
#include "engine/import/benchmarks/tables/lines.h"

namespace ks::benchmarks {

/// Throws Error for a table past the limit on columns.
void read_tables(std::span<const Line> lines, Collector& results);

}  // namespace ks::benchmarks
