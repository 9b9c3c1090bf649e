// What nvbench and its compare scripts write, and the offset-type tables that people make from it.
#pragma once

#include <span>

#include "engine/import/benchmarks/collector.h"
#include "engine/import/benchmarks/json_value.h"
#include "engine/import/benchmarks/tables/text_table.h"

namespace ks::benchmarks {

/// False if the document is not nvbench's.
bool read_nvbench_json(const JsonValue& root, Collector& results);

/// Results as Markdown or CSV.
bool is_nvbench_header(const Header& header);
void read_nvbench_table(const TextTable& table, Collector& results);
/// Explains output that has a log but no table: every state was skipped, or the run was stopped.
void read_nvbench_log(std::span<const Line> lines, Collector& results);

/// Ref and Cmp times side by side.
bool is_compare_header(const Header& header);
void read_compare_table(const TextTable& table, Collector& results);

/// A column of times for each offset type.
bool is_offset_header(const Header& header);
void read_offset_table(const TextTable& table, Collector& results);

}  // namespace ks::benchmarks
