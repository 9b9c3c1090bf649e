// primbench, which rocPRIM, hipCUB and rocRAND now use: one record for each specialization of an algorithm.
#pragma once

#include "engine/import/benchmarks/collector.h"
#include "engine/import/benchmarks/json_value.h"
#include "engine/import/benchmarks/tables/text_table.h"

namespace ks::benchmarks {

/// False if the document is not primbench's.
bool read_primbench_json(const JsonValue& root, Collector& results);

bool is_primbench_csv_header(const Header& header);
/// The CSV has rates and noise, but neither times nor the item counts that would give them.
void read_primbench_csv(const TextTable& table, Collector& results);

}  // namespace ks::benchmarks
