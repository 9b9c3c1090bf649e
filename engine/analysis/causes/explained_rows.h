// Why rows differ: which kernel took the extra time, and what changed in it.
#pragma once

#include <stop_token>

#include "engine/analysis/causes/causes.h"
#include "engine/analysis/compare/comparison.h"

namespace ks {

/// A build against its baseline, an offset type against the first, or a kernel that was only compiled.
struct ExplainedRow {
  std::string benchmark;
  Axes axes;
  /// "scan T=I32 Elements=2^20".
  std::string label;
  /// "Ref" and "Cmp", or two offset types.
  std::string ref_name = "Ref";
  std::string cmp_name = "Cmp";
  MeasurementId ref = MeasurementId::none;
  MeasurementId cmp = MeasurementId::none;
  /// Empty where nothing was timed.
  std::optional<double> change;
  /// A row whose times do not differ has no kernels and no causes.
  bool differs = true;
  /// The one that accounts for most of the change first.
  std::vector<KernelVersions> kernels;
  /// The likeliest first.
  std::vector<Cause> causes;
  /// What it would take, if the row was timed and its hardware counters were not read.
  std::string why_uncounted;

  /// Whether a launch's details or a kernel's code are known, without which there is nothing to compare.
  bool has_evidence() const;
};

/// The largest slowdown first, and the rows that do not differ last.
std::vector<ExplainedRow> explain_rows(const Dataset& data, const std::optional<Margin>& margin = {},
                                       const Filter& filter = {}, const std::stop_token& stop = {});
/// Needs a row that has both sides.
ExplainedRow explain_row(const Dataset& data, const ComparedRow& row);
/// Only the slowest row of a comparison. Empty if none is slower.
std::optional<ExplainedRow> explain_slowest_row(const Dataset& data, const Comparison& comparison);

}  // namespace ks
