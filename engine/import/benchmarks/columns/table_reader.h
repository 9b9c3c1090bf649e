// Turns any table into measurements, by what its columns mean.
#pragma once

#include "engine/import/benchmarks/columns/tools.h"

namespace ks::benchmarks {

/// A table with neither a time nor a rate gives only its preview.
void read_table(TextTable table, const Tool& tool, Collector& results);

}  // namespace ks::benchmarks
