// Tells the axes of a table from the remarks that people add to it, and reads a row by them.
#pragma once

#include <vector>

#include "engine/import/benchmarks/collector.h"
#include "engine/import/benchmarks/tables/text_table.h"

namespace ks::benchmarks {

struct ConfigurationColumns {
  std::vector<std::size_t> axes;
  std::vector<std::size_t> remarks;

  /// Leaves out empty cells, which belong to other benchmarks.
  Axes read_axes(const Header& header, const Row& row) const;
  /// Appends "Heading: cell" to the note for each remark that the row has.
  void add_remarks(const Header& header, const Row& row, Measurement& into) const;
};

/// Sorts `candidates`, which are the columns that hold no result, by what `rows` have in them. One that looks
/// like a remark stays an axis only where nothing else tells two rows apart. Either way, a warning says so.
ConfigurationColumns sort_out_remarks(const TextTable& table, RowRefs rows,
                                      const std::vector<std::size_t>& candidates, std::size_t time_column,
                                      Collector& results);

/// How many configurations the rows are, going by their benchmark, their device and these columns.
std::size_t count_configurations(const Header& header, RowRefs rows, std::vector<std::size_t> columns);

}  // namespace ks::benchmarks
