// mixbench's CSV: for each amount of arithmetic per element, a group of columns for each data type.
#pragma once

#include "engine/import/benchmarks/collector.h"
#include "engine/import/benchmarks/tables/text_table.h"

namespace ks::benchmarks {

bool is_mixbench_header(const Header& header);
void read_mixbench_table(const TextTable& table, Collector& results);

}  // namespace ks::benchmarks
