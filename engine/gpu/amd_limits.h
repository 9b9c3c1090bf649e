// What the HIP runtime does not say about an AMD GPU, by its architecture's name. 0 stands for unknown.
#pragma once

#include <string>

namespace ks {

inline bool is_of_family(const std::string& architecture, const char* prefix) {
  return architecture.rfind(prefix, 0) == 0;
}

/// For each tick of the memory clock that the runtime reports. HBM3 has twice as many as HBM2, and the figure
/// for GDDR differs from card to card.
inline int amd_transfers_per_clock(const std::string& architecture) {
  if (is_of_family(architecture, "gfx94") || is_of_family(architecture, "gfx95")) return 4;
  return is_of_family(architecture, "gfx90") ? 2 : 0;
}

/// CDNA 2 and later do two FP32 operations in each of 64 lanes.
inline int amd_fp32_lanes_per_unit(const std::string& architecture) {
  if (is_of_family(architecture, "gfx90a") || amd_transfers_per_clock(architecture) == 4) return 128;
  return is_of_family(architecture, "gfx9") ? 64 : 0;
}

}  // namespace ks
