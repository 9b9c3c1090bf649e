// What a tool's rules cannot say. See Tool::prepare and Tool::finish.
#pragma once

#include "engine/import/benchmarks/tables/text_table.h"

namespace ks::benchmarks {

void prepare_blas(TextTable& table, Collector& results);
void prepare_comparison(TextTable& table, Collector& results);
void prepare_gbench_comparison(TextTable& table, Collector& results);
void prepare_mixbench(TextTable& table, Collector& results);
void prepare_nvbench(TextTable& table, Collector& results);
void prepare_offset_types(TextTable& table, Collector& results);

void finish_blas(const TextTable& table, const Row& row, Measurement& into);
void finish_primbench(const TextTable& table, const Row& row, Measurement& into);
void finish_pytest(const TextTable& table, const Row& row, Measurement& into);
/// Splits a name such as "scan<float>/1024" into a benchmark and axes.
void finish_run_name(const TextTable& table, const Row& row, Measurement& into);

}  // namespace ks::benchmarks
