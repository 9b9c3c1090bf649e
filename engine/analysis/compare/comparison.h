// Builds against their baseline: a row for each configuration of each, with its verdict or why it has none.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/trace_diff/trace_totals.h"
#include "engine/model/dataset.h"
#include "engine/model/filter.h"
#include "engine/model/paired_verdict.h"

namespace ks {

/// The four verdicts, and the reasons for having none, in order of how much they need a reader's attention.
enum class RowStatus : std::uint8_t {
  failed,  ///< A side is wrong, did not compile or crashed.
  slower,
  faster,
  unsure,
  same,
  not_measured,
  only_ref,
  only_cmp,
};

/// "slower", "not measured", "only in Ref" and so on.
std::string_view to_string(RowStatus status);

struct SideResult {
  MeasurementId id = MeasurementId::none;
  std::string device;
  std::optional<double> time_s;
  std::optional<double> noise;
  std::optional<double> bytes_per_s;
};

struct ComparedRow {
  std::string benchmark;
  Axes axes;
  SideResult ref;
  SideResult cmp;
  /// The benchmark, shortened if it is a kernel's name.
  std::string short_name;
  /// The Cmp side's.
  BuildLabel build = cmp_label;
  /// The build for people, where the comparison has several beside the baseline. Otherwise empty.
  std::string build_name;

  RowStatus status = RowStatus::unsure;
  /// Set for the four verdicts, unless a time is zero.
  std::optional<ChangeEstimate> estimate;
  /// For a traced kernel, whose times are its median launch, and whose verdict is about its total.
  std::optional<KernelChange> kernel;
  double margin = 0;  ///< As a fraction of this row's Ref time.
  /// The interleaved rounds behind the verdict. 0 where the sides come from separate runs.
  std::size_t rounds = 0;
  /// How much of the change may be the rounding of printed times, as a fraction.
  double rounding = 0;
  bool is_noise_assumed = false;
  bool is_identical_code = false;
  /// Cleared by --only-changed, which needs no time for that.
  bool is_unchanged = false;

  std::string reported;  ///< The status that the file itself gave.
  std::string reason;    ///< Why the row is unsure, or has no verdict.
  std::string note;      ///< What touched the times, such as throttling.
  std::string stand_in;  ///< Why a side is not what users of the library run.

  bool has_verdict() const { return status >= RowStatus::slower && status <= RowStatus::same; }
  bool is_changed() const { return status == RowStatus::slower || status == RowStatus::faster; }
  bool is_matched() const { return ref.id != MeasurementId::none && cmp.id != MeasurementId::none; }
  /// Whether the estimate has a finite interval.
  bool is_bounded() const;
  double change() const { return estimate ? estimate->change : 0; }
  /// "H100", or "H100 → B200".
  std::string device() const;
  /// "scan T=I32 Elements=2^20", and " (tuned)" after it where there is a `build_name`.
  std::string label() const;
  /// The same without the benchmark, unless there are no axes.
  std::string label_within_benchmark() const;
};

struct Comparison {
  std::vector<ComparedRow> rows;
  Margin margin;
  /// Empty where the data does not say.
  std::string ref_name;
  std::string cmp_name;
  /// The user's, for the title. The data's own also tell an A/A run from a real one.
  std::string given_ref_name;
  std::string given_cmp_name;
  /// What differs, where the sides have no row in common.
  std::string mismatch;
  /// Where both sides are traces. Their rows are in order of the time that they added or saved.
  std::optional<TraceTotals> trace;
  /// Says so, where the sides were measured with different cache modes.
  std::string unlike_conditions;
  /// Rows that the filter hides.
  std::size_t hidden = 0;
  /// Whether it hides rows for their verdict, so that the rest say nothing about the change as a whole.
  bool is_chosen_by_verdict = false;
  /// What the filter asks for and the data lacks.
  std::vector<std::string> unmet_words;
  /// The baseline's record first, where the data has any.
  std::vector<Build> builds;
  /// The measurements that an unfinished run lacks.
  std::size_t pending = 0;
  /// The warnings that stand for missing results.
  std::vector<Warning> losses;
  /// Says so, if a watch has a later save than these rows are about.
  std::string unjudged_attempt;
  /// Whether the run is still adding rows, which only its window knows.
  bool is_in_progress = false;

  std::size_t count(RowStatus status) const;
  /// The rows that only this side has, failed ones too.
  std::size_t count_unmatched(Side side) const;
};

bool has_sides(const Dataset& data);
/// Whether all its rows are kernels of traces that were paired.
bool are_two_traces(const Dataset& data);

/// The labels of the builds other than the baseline, in order of appearance.
std::vector<BuildLabel> compared_builds(const Dataset& data);

/// Each build against the baseline. Without a margin, the one that the data records applies. The filter only
/// hides rows: verdicts are reached over the whole table, so that narrowing it never changes one. Of a run in
/// stages, it judges leading_stage().
Comparison compare_sides(const Dataset& data, const std::optional<Margin>& margin = {},
                         const Filter& filter = {});

Comparison compare_stage(const Dataset& data, StageId stage, const std::optional<Margin>& margin = {},
                         const Filter& filter = {});

/// The geometric mean of the rows' ratios, less 1. Empty if no row has one.
std::optional<double> geomean_change(const Comparison& comparison);

/// Failures, then the slower rows from the worst, the faster from the best, and the rest. Traces' rows keep
/// their order.
std::vector<const ComparedRow*> by_importance(const Comparison& comparison);

}  // namespace ks
