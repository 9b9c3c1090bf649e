// Fits the views' tables into a report.
#pragma once

#include <cstddef>

#include "engine/base/table.h"

namespace ks {

/// Whether a table would get in the way of what follows, and so is folded or left out.
inline bool is_long_table(const Table& table) {
  return table.rows.size() > 40;
}

/// The first rows of a table, without the columns that they leave empty. If it has more, the title says so.
Table first_rows(const Table& table, std::size_t most_rows);

/// If the two list the same rows under one title, gives `earlier` the columns that it lacks and returns true.
bool merge_same_rows(Table& earlier, const Table& later);

}  // namespace ks
