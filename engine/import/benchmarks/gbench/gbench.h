// Google Benchmark's three reporters.
#pragma once

#include <span>

#include "engine/import/benchmarks/collector.h"
#include "engine/import/benchmarks/json_value.h"
#include "engine/import/benchmarks/tables/text_table.h"

namespace ks::benchmarks {

/// False if the document is not Google Benchmark's.
bool read_gbench_json(const JsonValue& root, Collector& results);

bool is_gbench_csv_header(const Header& header);
void read_gbench_csv(const TextTable& table, Collector& results);

void read_gbench_console(std::span<const Line> lines, Collector& results);

}  // namespace ks::benchmarks
