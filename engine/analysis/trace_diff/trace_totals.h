// Two traces as wholes: their kernel time, and the time that passed on their devices.
#pragma once

#include <optional>

#include "engine/analysis/trace_diff/kernel_change.h"

namespace ks {

/// Summed over a side's devices, each from its first begin to its last end. Cmp's is scaled as its kernels
/// are.
struct ElapsedTime {
  /// While at least one kernel ran.
  double kernels_s = 0;
  double memory_s = 0;
  double idle_s = 0;
  std::size_t devices = 0;

  double total_s() const { return kernels_s + memory_s + idle_s; }
};

struct ElapsedChange {
  ElapsedTime ref;
  ElapsedTime cmp;
  ChangeEstimate estimate;
};

struct TraceTotals {
  /// Of the rows that the filter lets pass.
  KernelChange kernels;
  /// Empty where a side has no kernel time.
  std::optional<ChangeEstimate> estimate;
  /// Empty where a filter hides rows.
  std::optional<ElapsedChange> elapsed;
  /// Both are 0 unless both sides mark steps.
  std::size_t ref_steps = 0;
  std::size_t cmp_steps = 0;
};

/// `kernels` is the sum over the rows.
TraceTotals trace_totals(const Dataset& data, const TracedLaunches& launches, const KernelChange& kernels,
                         const Margin& margin, bool has_all_rows);

}  // namespace ks
