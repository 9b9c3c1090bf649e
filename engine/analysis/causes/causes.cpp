#include "engine/analysis/causes/causes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/analysis/causes/counter_causes.h"
#include "engine/analysis/tables/wording.h"
#include "engine/base/units.h"

namespace ks {
namespace {

using Figure = std::optional<double>;

std::string whole_figure(double figure) {
  return format_count(static_cast<std::uint64_t>(std::clamp(figure, 0.0, 1e18)));
}

std::string from_to(Figure ref, Figure cmp) {
  return fmt::format("from {} to {}", whole_figure(ref.value_or(0)), whole_figure(cmp.value_or(0)));
}

/// "IADD3 +120, ISETP +40".
std::string largest_opcode_changes(const InstructionMix& ref, const InstructionMix& cmp) {
  std::map<std::string, std::int64_t> changes(cmp.counts.begin(), cmp.counts.end());
  for (const auto& [opcode, count] : ref.counts) changes[opcode] -= static_cast<std::int64_t>(count);
  const std::int64_t sign = cmp.count > ref.count ? 1 : -1;
  std::multimap<std::int64_t, std::string, std::greater<>> in_order;
  for (const auto& [opcode, change] : changes) {
    if (change * sign > 0) in_order.emplace(change * sign, fmt::format("{} {:+}", opcode, change));
  }
  std::vector<std::string> largest;
  for (const auto& entry : in_order) {
    if (largest.size() < 3) largest.push_back(entry.second);
  }
  return list_in_words(largest);
}

class CauseFinder {
 public:
  CauseFinder(const KernelFigures& ref, const KernelFigures& cmp, SlowerSide slower)
      : ref_(ref), cmp_(cmp), slower_(slower) {}

  std::vector<Cause> find() && {
    look_at_launches();
    look_at_shape();
    look_at_resources();
    if (ref_.mix && cmp_.mix) look_at_instructions(*ref_.mix, *cmp_.mix);
    if (slower_ != SlowerSide::unknown) {
      const auto knows = [&](CauseKind kind) { return std::ranges::count(causes_, kind, &Cause::kind) > 0; };
      for (Cause& cause : causes_in_counters(ref_, cmp_, slower_)) {
        if (!knows(cause.kind)) causes_.push_back(std::move(cause));
      }
    }
    std::ranges::stable_sort(causes_, {}, &Cause::kind);
    return std::move(causes_);
  }

 private:
  /// Whether the slower side has more, by that factor at least.
  bool has_more(Figure ref, Figure cmp, double factor) const {
    if (!ref || !cmp) return false;
    return (slower_ != SlowerSide::ref && *cmp > *ref && *cmp >= *ref * factor) ||
           (slower_ != SlowerSide::cmp && *ref > *cmp && *ref >= *cmp * factor);
  }
  bool has_less(Figure ref, Figure cmp, double factor) const { return has_more(cmp, ref, factor); }

  void add(CauseKind kind, Figure ref, Figure cmp, std::string text) {
    causes_.push_back({kind, cmp_.use.name, ref.value_or(0), cmp.value_or(0), std::move(text)});
  }

  void look_at_launches() {
    const auto ref = static_cast<double>(ref_.use.count);
    const auto cmp = static_cast<double>(cmp_.use.count);
    if (has_more(ref, cmp, 1)) add(CauseKind::launches, ref, cmp, "launches went " + from_to(ref, cmp));
  }

  void look_at_shape() {
    const auto differ = [](Figure ref, Figure cmp, double factor) {
      return ref && cmp && std::max(*ref, *cmp) > factor * std::min(*ref, *cmp);
    };
    const bool has_new_tile = differ(ref_.items_per_thread, cmp_.items_per_thread, 1);
    const std::string items = "items per thread " + from_to(ref_.items_per_thread, cmp_.items_per_thread);
    if (differ(ref_.threads, cmp_.threads, 1)) {
      add(CauseKind::block_size, ref_.threads, cmp_.threads,
          fmt::format("its tuning changed: {} went {} threads{}", ref_.blocks ? "blocks" : "the launch bound",
                      from_to(ref_.threads, cmp_.threads), has_new_tile ? ", and " + items : ""));
    } else if (differ(ref_.blocks, cmp_.blocks, has_new_tile ? 1 : 1.01)) {
      const bool is_drastic = differ(ref_.items_per_thread, cmp_.items_per_thread, 4);
      add(is_drastic     ? CauseKind::block_size
          : has_new_tile ? CauseKind::tile_size
                         : CauseKind::grid_size,
          ref_.blocks, cmp_.blocks,
          fmt::format("{}the grid went {} blocks of {} threads{}", has_new_tile ? "its tuning changed: " : "",
                      from_to(ref_.blocks, cmp_.blocks), whole_figure(cmp_.threads.value_or(0)),
                      has_new_tile ? ", and " + items : ""));
    }
  }

  void look_at_resources() {
    if (has_more(ref_.local_bytes, cmp_.local_bytes, 1.25)) {
      add(CauseKind::spills, ref_.local_bytes, cmp_.local_bytes,
          "spills and local arrays went " + from_to(ref_.local_bytes, cmp_.local_bytes) + " B a thread");
    }
    if (ref_.occupancy && cmp_.occupancy &&
        has_less(ref_.occupancy->fraction, cmp_.occupancy->fraction, 1.1)) {
      const Occupancy& lower = std::ranges::min(*ref_.occupancy, *cmp_.occupancy, {}, &Occupancy::fraction);
      add(CauseKind::occupancy, ref_.occupancy->fraction, cmp_.occupancy->fraction,
          fmt::format("occupancy went from {} to {}, limited by {}",
                      format_percent(ref_.occupancy->fraction, 0),
                      format_percent(cmp_.occupancy->fraction, 0), lower.limit));
    }
    if (has_more(ref_.registers, cmp_.registers, 1.1)) {
      add(CauseKind::registers, ref_.registers, cmp_.registers,
          "registers went " + from_to(ref_.registers, cmp_.registers) + " a thread");
    }
    if (has_more(ref_.shared_bytes, cmp_.shared_bytes, 1.1)) {
      add(CauseKind::shared_memory, ref_.shared_bytes, cmp_.shared_bytes,
          "shared memory went " + from_to(ref_.shared_bytes, cmp_.shared_bytes) + " B a block");
    }
  }

  void look_at_instructions(const InstructionMix& ref, const InstructionMix& cmp) {
    for (const auto& [what, bits] :
         {std::pair{"loads", &InstructionMix::load_bits}, {"stores", &InstructionMix::store_bits}}) {
      if (has_less(ref.*bits, cmp.*bits, 1)) {
        add(CauseKind::access_width, ref.*bits, cmp.*bits,
            fmt::format("global {} went {} bits wide", what, from_to(ref.*bits, cmp.*bits)));
      }
    }
    const auto ref_fences = static_cast<double>(ref.fences);
    const auto cmp_fences = static_cast<double>(cmp.fences);
    if (has_more(ref_fences, cmp_fences, 2))
      add(CauseKind::fences, ref_fences, cmp_fences,
          "device-wide memory fences in its code went " + from_to(ref_fences, cmp_fences));
    const auto ref_count = static_cast<double>(ref.count);
    const auto cmp_count = static_cast<double>(cmp.count);
    // What ran says more than what was compiled.
    const bool is_counted = ref_.counted(executed_counter) && cmp_.counted(executed_counter);
    if (!is_counted && has_more(ref_count, cmp_count, 1.05)) {
      add(CauseKind::instructions, ref_count, cmp_count,
          fmt::format("its code went {} instructions ({})", from_to(ref_count, cmp_count),
                      largest_opcode_changes(ref, cmp)));
    }
  }

  const KernelFigures& ref_;
  const KernelFigures& cmp_;
  SlowerSide slower_;
  std::vector<Cause> causes_;
};

}  // namespace

std::string_view to_string(CauseKind kind) {
  static constexpr std::array<std::string_view, 15> names{
      "launches",       "spills",       "launch_shape", "access_width", "launch_shape",
      "bank_conflicts", "dram_traffic", "fences",       "occupancy",    "launch_shape",
      "cache_hits",     "instructions", "stalls",       "registers",    "shared_memory"};
  return names.at(static_cast<std::size_t>(kind));
}

const KernelFigures& KernelVersions::any() const {
  static const KernelFigures none;
  return cmp ? *cmp : ref ? *ref : none;
}

std::vector<Cause> find_causes(const KernelVersions& kernel, SlowerSide slower) {
  if (kernel.ref && kernel.cmp) return CauseFinder(*kernel.ref, *kernel.cmp, slower).find();
  const KernelUse& use = kernel.any().use;
  const auto count = static_cast<double>(use.count);
  Cause cause{CauseKind::launches, use.name, kernel.ref ? count : 0, kernel.cmp ? count : 0};
  cause.text = use.count > 0 ? "launches went " + from_to(cause.ref, cause.cmp)
                             : fmt::format("only {} has it", kernel.cmp ? "Cmp" : "Ref");
  return {cause};
}

}  // namespace ks
