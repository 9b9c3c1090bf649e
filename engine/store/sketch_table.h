// The table `sketch`, which lets the window draw a large trace while its dispatches are still being read.
#pragma once

#include <optional>
#include <span>

#include "engine/model/saved_sketch.h"
#include "engine/sqlite/database.h"

namespace ks::store {

/// Fewer dispatches are read in a blink, and a file with measurements opens on another view.
inline bool is_worth_sketching(std::size_t measurements, std::size_t dispatches) {
  return measurements == 0 && dispatches >= 1'000'000;
}

/// The tracks stand for all dispatches that the database holds, with the same ids. Replaces any earlier
/// sketch.
void write_sketch(sqlite::Database& database, std::span<const SavedTrack> tracks);

/// Empty if there is none, or if results were added after it was made. Throws if it is damaged.
std::optional<SavedSketch> read_sketch(const sqlite::Database& database);

}  // namespace ks::store
