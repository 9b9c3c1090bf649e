// Tells the axes of an nvbench table from the summaries that a benchmark's author added beside them.
#pragma once

#include "engine/import/benchmarks/collector.h"
#include "engine/import/benchmarks/tables/configuration_columns.h"
#include "engine/import/benchmarks/tables/text_table.h"

namespace ks::benchmarks {

/// The axis columns of `rows`, which are one benchmark's. Warns of a column that it had to judge.
ConfigurationColumns find_axis_columns(const TextTable& table, RowRefs rows, Collector& results);

}  // namespace ks::benchmarks
