#include "engine/analysis/causes/counter_causes.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "engine/base/units.h"

namespace ks {
namespace {

/// One figure on both sides.
struct CountedPair {
  double ref;
  double cmp;
  bool is_cmp_slower;

  double slow() const { return is_cmp_slower ? cmp : ref; }
  double fast() const { return is_cmp_slower ? ref : cmp; }
  double added() const { return slow() - fast(); }
};

class CounterReader {
 public:
  CounterReader(const KernelFigures& ref, const KernelFigures& cmp, SlowerSide slower)
      : ref_(ref), cmp_(cmp), time_s_{ref.use.total_s, cmp.use.total_s, slower == SlowerSide::cmp} {}

  std::vector<Cause> find() && {
    look_at_traffic();
    look_at_banks();
    look_at_caches();
    look_at_occupancy();
    look_at_instructions();
    look_at_stalls();
    return std::move(causes_);
  }

 private:
  template <class Read>
  std::optional<CountedPair> both(Read read) const {
    const std::optional<double> ref = std::invoke(read, ref_);
    const std::optional<double> cmp = std::invoke(read, cmp_);
    if (!ref || !cmp) return std::nullopt;
    return CountedPair{*ref, *cmp, time_s_.is_cmp_slower};
  }
  std::optional<CountedPair> counted(const CounterSpec& counter) const {
    return both([&](const KernelFigures& kernel) { return kernel.counted(counter); });
  }

  /// By a twentieth at least, and by a third as much as the time.
  bool grew_with_time(const CountedPair& figure) const {
    const double time_growth = time_s_.fast() > 0 ? time_s_.added() / time_s_.fast() : 0;
    return figure.added() > figure.fast() * std::clamp(time_growth / 3, 0.05, 0.5);
  }

  template <class Format>
  void add(CauseKind kind, const CountedPair& figure, std::string_view what, Format format,
           std::string_view tail = {}) {
    causes_.push_back(
        {kind, cmp_.use.name, figure.ref, figure.cmp,
         fmt::format("{} went from {} to {}{}", what, format(figure.ref), format(figure.cmp), tail)});
  }

  static std::string as_count(double count) {
    return format_count(static_cast<std::uint64_t>(std::clamp(count, 0.0, 1e18)));
  }
  static std::string as_percent(double fraction) { return format_percent(fraction, 0); }

  void look_at_traffic() {
    // Bytes that even a slow memory moves in a fraction of the added time do not account for it.
    constexpr double least_bytes_per_s = 50e9;
    auto bytes = both(&KernelFigures::counted_bytes);
    if (!bytes) bytes = both(&KernelFigures::sampled_bytes);
    if (bytes && grew_with_time(*bytes) &&
        bytes->added() > std::max(1e6, least_bytes_per_s * time_s_.added()))
      add(CauseKind::dram_traffic, *bytes, "DRAM traffic",
          [](double amount) { return format_scaled(amount, "B"); });
  }

  /// The counter also counts waits for the cache that shares the banks, so it is seldom 0.
  void look_at_banks() {
    const auto conflicts = counted(bank_conflict_counter);
    const auto cycles = counted(active_cycle_counter);
    if (conflicts && cycles && conflicts->slow() > 2 * conflicts->fast() &&
        conflicts->added() > std::max(cycles->added() / 4, cycles->fast() / 50))
      add(CauseKind::bank_conflicts, *conflicts, "shared memory bank conflicts", as_count);
  }

  void look_at_caches() {
    for (const auto& [what, counter] :
         {std::pair{"the L2 hit rate", l2_hit_counter}, {"the L1 hit rate", l1_hit_counter}}) {
      if (const auto rate = counted(counter); rate && rate->added() <= -0.1)
        add(CauseKind::cache_hits, *rate, what, as_percent);
    }
  }

  void look_at_occupancy() {
    if (const auto achieved = counted(occupancy_counter);
        achieved && achieved->slow() < 0.8 * achieved->fast())
      add(CauseKind::occupancy, *achieved, "achieved occupancy", as_percent);
  }

  void look_at_instructions() {
    if (const auto executed = counted(executed_counter); executed && grew_with_time(*executed))
      add(CauseKind::instructions, *executed, "executed instructions", as_count, ", counted by warp");
  }

  /// Names the wait that grew most, if it is a large part of all waiting.
  void look_at_stalls() {
    const CounterSpec* worst = nullptr;
    double most_added = 0;
    double all_cycles = 0;
    for (const CounterSpec& counter : kernel_counters) {
      const auto cycles = counter.awaited != nullptr ? counted(counter) : std::nullopt;
      if (!cycles) continue;
      all_cycles += cycles->fast();
      if (cycles->added() <= most_added) continue;
      worst = &counter;
      most_added = cycles->added();
    }
    if (worst == nullptr || most_added < all_cycles / 20) return;
    const auto each = both([&](const KernelFigures& kernel) { return stall_cycles(kernel, *worst); });
    if (each && grew_with_time(*each)) {
      add(
          CauseKind::stalls, *each, fmt::format("the wait for {}", worst->awaited),
          [](double cycles) { return fmt::format("{:.1f}", cycles); }, " cycles an instruction");
    }
  }

  const KernelFigures& ref_;
  const KernelFigures& cmp_;
  CountedPair time_s_;
  std::vector<Cause> causes_;
};

}  // namespace

std::vector<Cause> causes_in_counters(const KernelFigures& ref, const KernelFigures& cmp, SlowerSide slower) {
  return CounterReader(ref, cmp, slower).find();
}

std::optional<double> stall_cycles(const KernelFigures& kernel, const CounterSpec& stall) {
  const auto cycles = kernel.counted(stall);
  const double executed = kernel.counted(executed_counter).value_or(0);
  return cycles && executed > 0 ? std::optional(*cycles / executed) : std::nullopt;
}

}  // namespace ks
