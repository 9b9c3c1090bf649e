// The differences between two versions of a kernel that could account for a difference in time.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/causes/kernel_figures.h"

namespace ks {

/// From the likeliest cause to the least likely. A new block size changes most of the others, so it comes
/// before them.
enum class CauseKind : std::uint8_t {
  launches,
  spills,
  /// Also items per thread that change more than fourfold, which narrower loads alone would not explain.
  block_size,
  access_width,
  tile_size,
  bank_conflicts,
  dram_traffic,
  fences,
  occupancy,
  /// With the same tiles. Many grids are sized by the occupancy.
  grid_size,
  cache_hits,
  instructions,
  stalls,
  registers,
  shared_memory,
};

/// As `explain --json` has them. The three sizes are "launch_shape".
std::string_view to_string(CauseKind kind);

struct Cause {
  CauseKind kind = CauseKind::launches;
  std::string kernel;
  double ref = 0;
  double cmp = 0;
  /// A clause with both figures: "local memory went from 0 to 128 B a thread".
  std::string text;
};

/// A side is missing where only the other has the kernel.
struct KernelVersions {
  std::optional<KernelFigures> ref;
  std::optional<KernelFigures> cmp;

  const KernelFigures& any() const;
  double added_s() const { return (cmp ? cmp->use.total_s : 0) - (ref ? ref->use.total_s : 0); }
};

/// Which side's faults are looked for.
enum class SlowerSide : std::uint8_t { cmp, ref, unknown };

/// The likeliest first.
std::vector<Cause> find_causes(const KernelVersions& kernel, SlowerSide slower);

}  // namespace ks
