// Measurements in a .kscope file: the tables `results` and `axes`.
#pragma once

#include <span>
#include <vector>

#include "engine/model/measurement.h"
#include "engine/sqlite/database.h"

namespace ks::store {

/// Measurement i gets `ids[i]`, and replaces any that has it already.
void write_measurements(sqlite::Database& database, std::span<const Measurement> measurements,
                        std::span<const MeasurementId> ids);

std::size_t count_measurements(const sqlite::Database& database);
std::vector<Measurement> read_measurements(const sqlite::Database& database);

}  // namespace ks::store
