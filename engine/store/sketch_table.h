// The table `sketch`, which lets the window draw a large trace while its dispatches are still being read.
#pragma once

#include <optional>
#include <stop_token>

#include "engine/analysis/timeline/sketch.h"
#include "engine/sqlite/database.h"

namespace ks::store {

/// Fewer dispatches are read in a blink, and a file with measurements opens on another view.
inline bool is_worth_sketching(std::size_t measurements, std::size_t dispatches) {
  return measurements == 0 && dispatches >= 1'000'000;
}

/// `data` is all that the database holds, with the same ids. Replaces any earlier sketch.
void write_sketch(sqlite::Database& database, const Dataset& data, const std::stop_token& stop = {});

/// Empty if there is none, or if results were added after it was made. Throws if it is damaged.
std::optional<TimelineSketch> read_sketch(const sqlite::Database& database);

}  // namespace ks::store
