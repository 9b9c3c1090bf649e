// What a .kscope file says about its results: the tables `properties`, `devices`, `warnings` and
// `provenance`.
#pragma once

#include <vector>

#include "engine/model/dataset.h"
#include "engine/sqlite/database.h"

namespace ks::store {

/// Merges as Dataset::append does.
void write_notes(sqlite::Database& database, const Dataset& batch);

std::vector<Device> read_devices(const sqlite::Database& database);
/// A dataset with everything but measurements and dispatches.
Dataset read_notes(const sqlite::Database& database);

}  // namespace ks::store
