#include "engine/analysis/causes/occupancy.h"

#include <algorithm>
#include <array>

namespace ks {
namespace {

struct Multiprocessor {
  std::string_view architecture;
  std::uint64_t warps;
  std::uint64_t blocks;
  std::uint64_t shared_kibibytes;
};

/// From the CUDA programming guide's table of compute capabilities.
constexpr std::array<Multiprocessor, 11> multiprocessors{{{"sm_70", 64, 32, 96},
                                                          {"sm_75", 32, 16, 64},
                                                          {"sm_80", 64, 32, 164},
                                                          {"sm_86", 48, 16, 100},
                                                          {"sm_87", 48, 16, 164},
                                                          {"sm_89", 48, 24, 100},
                                                          {"sm_90", 64, 32, 228},
                                                          {"sm_100", 64, 32, 228},
                                                          {"sm_103", 64, 32, 228},
                                                          {"sm_120", 48, 24, 100},
                                                          {"sm_121", 48, 24, 100}}};

std::uint64_t rounded_up(std::uint64_t amount, std::uint64_t unit) {
  return (amount + unit - 1) / unit * unit;
}

}  // namespace

std::optional<Occupancy> theoretical_occupancy(std::string_view architecture, const BlockNeeds& block) {
  const auto* const unit = std::ranges::find(multiprocessors, architecture, &Multiprocessor::architecture);
  if (unit == multiprocessors.end() || block.threads == 0) return std::nullopt;
  constexpr std::uint64_t warp_size = 32;
  // Each of four partitions has its own registers, and gives them to a warp 256 at a time.
  constexpr std::uint64_t partitions = 4;
  constexpr std::uint64_t partition_registers = 16384;
  const std::uint64_t warps = rounded_up(block.threads, warp_size) / warp_size;
  const std::uint64_t warp_registers = rounded_up(std::max(block.registers, 1U) * warp_size, 256);
  const std::uint64_t shared = architecture.starts_with("sm_7")
                                   ? rounded_up(std::max(block.shared_bytes, 1U), 256)
                                   : rounded_up(block.shared_bytes + std::uint64_t{1024}, 128);
  using Limit = std::pair<std::uint64_t, std::string_view>;
  const std::array limits{Limit{std::min(unit->blocks, unit->warps / warps), "block size"},
                          Limit{partition_registers / warp_registers * partitions / warps, "registers"},
                          Limit{unit->shared_kibibytes * 1024 / shared, "shared memory"}};
  const auto [blocks, limit] = *std::ranges::min_element(limits, {}, &Limit::first);
  return Occupancy{static_cast<double>(blocks * warps) / static_cast<double>(unit->warps),
                   blocks * warps == unit->warps ? "" : limit};
}

}  // namespace ks
