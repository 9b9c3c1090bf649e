// How many warps of a kernel a multiprocessor, or on AMD a compute unit, can hold, and what keeps it from
// holding more.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace ks {

struct Occupancy {
  /// Of the most warps that the multiprocessor takes.
  double fraction = 0;
  /// "registers", "shared memory" or "block size". Empty where it is full.
  std::string_view limit;
};

struct BlockNeeds {
  std::uint32_t threads = 0;
  std::uint32_t registers = 0;
  std::uint32_t shared_bytes = 0;
};

/// With the largest carve-out of shared memory. Empty for an architecture that is not known here.
std::optional<Occupancy> theoretical_occupancy(std::string_view architecture, const BlockNeeds& block);

}  // namespace ks
