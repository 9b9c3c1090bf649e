// Whether a line heads a table: a tool's header is known by its names, and any other by the rows below it.
#pragma once

#include <optional>
#include <span>

#include "engine/import/benchmarks/columns/tools.h"
#include "engine/import/benchmarks/tables/row_layout.h"

namespace ks::benchmarks {

inline constexpr std::size_t longest_table_line = std::size_t{64} * 1024;

struct FoundHeader {
  const Tool* tool = nullptr;
  RowLayout layout;
  /// If no tool printed it, with its first rows.
  TextTable table;
  /// In lines.
  std::size_t height = 1;
  bool has_figures = true;
  /// A rule under it or a unit in it shows that it is no row of another table.
  bool is_evident = true;
};

/// Looks at the first of `lines`. `stated_unit` gives TextTable::stated_unit. Throws Error past the limit on
/// columns.
std::optional<FoundHeader> find_header(std::span<const Line> lines,
                                       const std::function<std::string()>& stated_unit, Collector& results);

}  // namespace ks::benchmarks
