#include "engine/analysis/causes/occupancy.h"

#include <algorithm>
#include <array>

namespace ks {
namespace {

/// How a family hands out registers and shared memory.
struct Allocation {
  std::uint64_t warp_size;
  /// Of each thread. Each of four partitions has its own.
  std::uint64_t registers;
  std::uint64_t register_step;
  std::uint64_t shared_step;
  /// What the system takes from each block.
  std::uint64_t shared_overhead;
};

constexpr Allocation volta{32, 512, 8, 256, 0};
constexpr Allocation ampere{32, 512, 8, 128, 1024};
constexpr Allocation gcn{64, 256, 4, 512, 0};
constexpr Allocation cdna2{64, 512, 8, 512, 0};

struct Multiprocessor {
  std::string_view architecture;
  std::uint64_t warps;
  std::uint64_t blocks;
  std::uint64_t shared_kibibytes;
  Allocation allocation;
};

/// NVIDIA's are from the CUDA programming guide's table of compute capabilities. Of AMD's, only the register
/// limits of gfx908 and gfx90a have been checked, against Clang's.
constexpr std::array<Multiprocessor, 15> multiprocessors{{{"sm_70", 64, 32, 96, volta},
                                                          {"sm_75", 32, 16, 64, volta},
                                                          {"sm_80", 64, 32, 164, ampere},
                                                          {"sm_86", 48, 16, 100, ampere},
                                                          {"sm_87", 48, 16, 164, ampere},
                                                          {"sm_89", 48, 24, 100, ampere},
                                                          {"sm_90", 64, 32, 228, ampere},
                                                          {"sm_100", 64, 32, 228, ampere},
                                                          {"sm_103", 64, 32, 228, ampere},
                                                          {"sm_120", 48, 24, 100, ampere},
                                                          {"sm_121", 48, 24, 100, ampere},
                                                          {"gfx906", 40, 16, 64, gcn},
                                                          {"gfx908", 40, 16, 64, gcn},
                                                          {"gfx90a", 32, 16, 64, cdna2},
                                                          {"gfx942", 32, 16, 64, cdna2}}};

/// At least one unit.
std::uint64_t rounded_up(std::uint64_t amount, std::uint64_t unit) {
  return std::max<std::uint64_t>((amount + unit - 1) / unit, 1) * unit;
}

}  // namespace

std::optional<Occupancy> theoretical_occupancy(std::string_view architecture, const BlockNeeds& block) {
  const auto* const unit = std::ranges::find(multiprocessors, architecture, &Multiprocessor::architecture);
  if (unit == multiprocessors.end() || block.threads == 0) return std::nullopt;
  const Allocation& rules = unit->allocation;
  constexpr std::uint64_t partitions = 4;
  const std::uint64_t warps = rounded_up(block.threads, rules.warp_size) / rules.warp_size;
  const std::uint64_t registers = rounded_up(block.registers, rules.register_step);
  const std::uint64_t shared = rounded_up(block.shared_bytes + rules.shared_overhead, rules.shared_step);
  // AMD's limit is one of barriers, which a block of one wavefront does not need.
  const std::uint64_t most_blocks =
      architecture.starts_with("gfx") && warps == 1 ? unit->warps : unit->blocks;
  using Limit = std::pair<std::uint64_t, std::string_view>;
  const std::array limits{Limit{std::min(most_blocks, unit->warps / warps), "block size"},
                          Limit{rules.registers / registers * partitions / warps, "registers"},
                          Limit{unit->shared_kibibytes * 1024 / shared, "shared memory"}};
  const auto [blocks, limit] = *std::ranges::min_element(limits, {}, &Limit::first);
  return Occupancy{static_cast<double>(blocks * warps) / static_cast<double>(unit->warps),
                   blocks * warps == unit->warps ? "" : limit};
}

}  // namespace ks
