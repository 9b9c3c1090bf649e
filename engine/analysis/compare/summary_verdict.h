// Verdicts on times from separate runs, whose noise figures hide the drift from one run to the next.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/model/measurement.h"
#include "engine/model/paired_verdict.h"

namespace ks {

/// The expected share of a table's `faster` and `slower` rows that are wrong.
inline constexpr double false_discovery_rate = 0.05;
/// Samples taken back to back share their clocks and buffers, so more than this add no certainty.
/// A noise figure that comes without a count, as in nvbench's compare tables, is taken to have this many.
inline constexpr std::int64_t most_effective_samples = 30;
/// The standard deviation of one run's level about the true time, however many samples it takes.
inline constexpr double drift_allowance = 0.0025;
/// The same for a run on the CPU, whose clocks and neighbours change far more.
inline constexpr double host_drift_allowance = 0.05;
/// The standard error of a time that comes with no noise figure.
inline constexpr double assumed_noise = 0.03;

/// One side's time, and how far the sampling alone may have moved it.
struct TimeEstimate {
  double time_s = 0;
  double relative_error = 0;
  /// How many values' worth of evidence lies behind `relative_error`.
  double degrees_of_freedom = 0;
  bool is_noise_assumed = false;
  double drift = drift_allowance;
};

/// The measurement must have a time above zero.
TimeEstimate estimate_time(const Measurement& measurement);

/// What the printing of two times leaves open about their ratio.
struct PrintedDoubt {
  PrintedDoubt() = default;
  PrintedDoubt(const Measurement& ref, const Measurement& cmp);

  /// An absolute margin means nothing beside times whose unit is a guess.
  Margin margin_for(const Margin& asked) const {
    return {asked.relative, is_unit_assumed ? 0 : asked.absolute_s};
  }
  /// Makes the interval allow for the rounding, and judges it again.
  ChangeEstimate widened(const ChangeEstimate& estimate, double margin) const;

  /// How far rounding may have raised and lowered the logarithm of cmp / ref.
  double raised = 0;
  double lowered = 0;
  bool is_unit_assumed = false;
};

struct SummaryPair {
  TimeEstimate ref;
  TimeEstimate cmp;
  PrintedDoubt printed;
};

/// Both must have a time above zero.
SummaryPair estimate_pair(const Measurement& ref, const Measurement& cmp);

struct SummaryVerdict {
  ChangeEstimate estimate;
  /// Alone, the row would be called a change. Among this many rows it could be chance.
  bool is_held_back = false;
};

/// Judges a whole table at once (Benjamini–Hochberg). Intervals are at 95%. Those that clear the margin are
/// widened for having been picked out (Benjamini–Yekutieli), so a verdict always follows from its interval.
std::vector<SummaryVerdict> judge_summaries(std::span<const SummaryPair> pairs, const Margin& margin);

}  // namespace ks
