// "9,367" is a decimal in one table and thousands in another. The table's other numbers tell which.
#pragma once

#include "engine/import/benchmarks/collector.h"
#include "engine/import/benchmarks/tables/text_table.h"

namespace ks::benchmarks {

/// Respells every number with a decimal point and no digit groups, by the style of the whole table.
void settle_number_style(TextTable& table, Collector& results);

}  // namespace ks::benchmarks
