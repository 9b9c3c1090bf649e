// Dispatches packed as records of fixed-width decimal fields. SQLite reads one row per dispatch far too
// slowly for large traces, and plain SQL cannot take a binary packing apart. Digits serve both.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/dispatch.h"

namespace ks::store {

struct BlockLayout {
  static constexpr std::size_t widest_field = 19;

  /// Counts the space that ends a record.
  std::size_t record_size() const;

  Nanoseconds origin = 0;
  /// Of begin, duration, queued, name, lane, launch and measurement.
  std::array<std::size_t, 7> widths{};
};

struct DispatchBlock {
  BlockLayout layout;
  std::string records;
};

/// How many of each there are for a dispatch to refer to.
struct IdCounts {
  std::size_t names = 0;
  std::size_t lanes = 0;
  std::size_t launches = 0;
  std::size_t measurements = 0;
};

/// Whether the row keeps to the model's limits on times, and so can be packed.
bool has_possible_times(const Dispatch& row);

DispatchBlock pack_dispatches(std::span<const Dispatch> rows);

/// Appends to `rows`. Returns false if a record is malformed, impossible, or refers to nothing.
bool unpack_dispatches(DispatchBlock block, const IdCounts& counts, std::vector<Dispatch>& rows);

}  // namespace ks::store
