// What a dataset holds, as tables for people.
#pragma once

#include <vector>

#include "engine/base/table.h"
#include "engine/model/dataset.h"

namespace ks {

/// Benchmarks with their axes, configurations without a time, dispatch totals, devices, builds and
/// provenance. A table that would be empty is left out.
std::vector<Table> overview_tables(const Dataset& data);

/// One row for each measurement. A column that would be empty is left out.
Table measurement_listing(const Dataset& data);

}  // namespace ks
