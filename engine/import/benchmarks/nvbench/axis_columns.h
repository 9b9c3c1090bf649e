// Tells the axes of an nvbench table from the summaries that a benchmark's author added beside them.
#pragma once

#include <span>
#include <vector>

#include "engine/import/benchmarks/collector.h"
#include "engine/import/benchmarks/tables/text_table.h"

namespace ks::benchmarks {

/// The axis columns of `rows`, which are one benchmark's. Warns of a column that it had to judge.
std::vector<std::size_t> find_axis_columns(const TextTable& table, std::span<const Row* const> rows,
                                           Collector& results);

/// Leaves out empty cells, which belong to other benchmarks.
Axes read_axes(const Header& header, const Row& row, std::span<const std::size_t> columns);

}  // namespace ks::benchmarks
