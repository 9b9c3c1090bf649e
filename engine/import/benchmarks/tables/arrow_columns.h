// Cells that hold both sides of a change: "12.3 → 10.0 ms".
#pragma once

#include "engine/import/benchmarks/tables/text_table.h"

namespace ks::benchmarks {

/// Whether a figure stands on each side of an arrow.
bool is_arrow_cell(std::string_view cell);
/// Each column of times or rates in such cells becomes a Before and an After column. Others, such as the
/// shapes of a resize, stay.
TextTable with_arrow_columns_split(TextTable table);

}  // namespace ks::benchmarks
