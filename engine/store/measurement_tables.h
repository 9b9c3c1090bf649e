// Measurements in a .kscope file: the tables `results`, `axes` and `result_metrics`.
#pragma once

#include <span>
#include <vector>

#include "engine/model/dataset.h"
#include "engine/store/row_writer.h"
#include "engine/store/stored_file.h"

namespace ks::store {

/// Measurement i gets `ids[i]`, and replaces any that has it already. `whole` decides the sides.
void write_measurements(RowWriter& rows, std::span<const Measurement> measurements,
                        std::span<const MeasurementId> ids, const Dataset& whole);
/// Brings the column `side` in line with a new baseline.
void rewrite_sides(RowWriter& rows, const Dataset& whole);

std::size_t count_measurements(const sqlite::Database& database);
std::vector<Measurement> read_measurements(const StoredFile& file);

}  // namespace ks::store
