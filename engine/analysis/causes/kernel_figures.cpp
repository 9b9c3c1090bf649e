#include "engine/analysis/causes/kernel_figures.h"

#include <algorithm>
#include <cmath>

#include "engine/model/code_metrics.h"

namespace ks {
namespace {

std::optional<double> volume_of(const std::array<std::uint32_t, 3>& extent) {
  if (extent[0] == 0) return std::nullopt;
  return 1.0 * extent[0] * std::max(extent[1], 1U) * std::max(extent[2], 1U);
}

/// The last tile is seldom full, so a small grid says too little.
std::optional<double> items_for_each(double elements, double blocks, double threads) {
  constexpr double most_in_a_tile = 128;
  const double items = std::round(elements / (blocks * threads));
  const auto fills_grid = [&](double each) {
    return each >= 1 && std::ceil(elements / (each * threads)) == blocks;
  };
  const bool is_clear = fills_grid(items) && !fills_grid(items - 1) && !fills_grid(items + 1);
  return is_clear && items <= most_in_a_tile ? std::optional(items) : std::nullopt;
}

/// A module may hold a kernel for several architectures, and the launch's registers tell which one ran.
const std::pair<const KernelKey, KernelCode>* find_code(const Dataset& data, const BuildLabel& build,
                                                        const KernelUse& use) {
  for (auto entry = data.kernel_code.lower_bound({build, use.symbol, ""});
       entry != data.kernel_code.end() && entry->first.build == build && entry->first.kernel == use.symbol;
       ++entry) {
    const auto registers = entry->second.metrics[registers_metric()];
    // Launches get 16 registers at least.
    const auto launched = use.launch.registers;
    if (registers && (!launched || std::max(*registers, 16.0) == std::max<double>(*launched, 16)))
      return &*entry;
  }
  return nullptr;
}

}  // namespace

std::optional<double> KernelFigures::counted_bytes() const {
  const auto read = counted(dram_read_counter);
  const auto written = counted(dram_written_counter);
  return read && written ? std::optional(*read + *written) : std::nullopt;
}

KernelFigures FigureReader::read(KernelUse use, const BuildLabel& build, std::optional<double> elements) {
  KernelFigures figures{.blocks = volume_of(use.launch.grid),
                        .threads = volume_of(use.launch.block),
                        .registers = use.launch.registers,
                        .shared_bytes = use.launch.shared_bytes};
  if (elements && figures.blocks && figures.threads)
    figures.items_per_thread = items_for_each(*elements, *figures.blocks, *figures.threads);
  const auto* const found = find_code(data_, build, use);
  figures.use = std::move(use);
  if (found == nullptr) return figures;

  const auto& [key, code] = *found;
  figures.digest = code.digest;
  figures.assembly = code.assembly;
  figures.registers = code.metrics[registers_metric()];
  figures.local_bytes = code.metrics[local_memory_metric()];
  if (!figures.threads) figures.threads = code.metrics[launch_bound_metric()];
  if (!figures.shared_bytes) figures.shared_bytes = code.metrics[static_shared_memory_metric()];
  const auto whole = [](std::optional<double> figure) {
    return static_cast<std::uint32_t>(std::clamp(figure.value_or(0), 0.0, 1e9));
  };
  figures.occupancy = theoretical_occupancy(
      key.architecture, {whole(figures.threads), whole(figures.registers), whole(figures.shared_bytes)});
  if (code.assembly.view().empty()) return figures;
  const auto [mix, is_new] = mixes_.try_emplace(&code);
  if (is_new) mix->second = instruction_mix(code.assembly.view());
  figures.mix = mix->second;
  return figures;
}

}  // namespace ks
