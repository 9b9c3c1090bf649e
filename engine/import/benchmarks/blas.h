// The output of hipblas-bench and rocblas-bench: a header and a row of arguments and rates for each run.
#pragma once

#include "engine/import/benchmarks/collector.h"
#include "engine/import/benchmarks/tables/text_table.h"

namespace ks::benchmarks {

bool is_blas_header(const Header& header);
void read_blas_table(const TextTable& table, Collector& results);

}  // namespace ks::benchmarks
