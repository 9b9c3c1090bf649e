// A comparison's rows as a table.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/analysis/compare/comparison.h"
#include "engine/base/table.h"

namespace ks {

enum class TableDetail : std::uint8_t {
  /// For a page or a terminal: the interval in one column, and no noise.
  brief,
  /// For sorting and for CSV: every number in a column of its own, and every remark whole.
  full,
};

/// One line per row, in the order given. Columns that would be empty are left out.
Table comparison_table(const std::vector<const ComparedRow*>& rows, TableDetail detail);

/// The reason, the note and the mark of identical code, in one text.
std::string remarks_on(const ComparedRow& row);

}  // namespace ks
