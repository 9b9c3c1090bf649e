// The meaning of each column of a table, from the user's choices, the tool's rules, its heading and its
// cells.
#pragma once

#include <string>
#include <vector>

#include "engine/import/benchmarks/columns/tools.h"
#include "engine/import/column_choice.h"

namespace ks::benchmarks {

struct Meaning {
  ColumnRole role = ColumnRole::automatic;
  std::string unit;
  /// Columns of one series give one measurement. Empty for a column that all share.
  std::string series;
  /// Of a series' columns with one role, the lowest is read.
  int rank = 0;
  /// Only its fractions and a unit near the table suggest that it was measured.
  bool is_guessed = false;
};

/// One for each column.
using Meanings = std::vector<Meaning>;

/// Columns that hold no result stay `automatic`.
Meanings find_meanings(const TextTable& table, const Tool& tool, const LoadOptions& options);

/// Makes each `automatic` column an axis, a note or ignored, by what `rows` have in it. One that looks like a
/// result or a remark is an axis only where nothing else tells two rows apart. A warning names it.
void find_axes(const TextTable& table, RowRefs rows, const Tool& tool, Meanings& meanings,
               Collector& results);

/// One of the measurements that each row gives.
struct Series {
  std::string name;
  BuildLabel build;
  /// Its value on Tool::series_axis, if it needs one.
  std::string variant;
};

/// The series that have times, or else those that have rates. Empty if there are neither.
std::vector<Series> find_series(const Meanings& meanings);

/// Whether the choice is about this column.
bool is_chosen(const ColumnChoice& choice, const Header& header, std::size_t column);

}  // namespace ks::benchmarks
