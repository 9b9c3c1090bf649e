// What the finished stages of a bisection say about its commits.
#pragma once

#include "engine/jobs/stages/commit_graph.h"
#include "engine/model/dataset.h"
#include "engine/plan/run_request.h"

namespace ks {

BuildLabel commit_label(const std::string& id);

/// Rows are named by their row_key().
class BisectEvidence {
 public:
  /// Throws an Error if the ends were measured and cannot be compared.
  BisectEvidence(Dataset data, const RunRequest& request);

  const std::string& good() const { return good_; }
  const std::string& bad() const { return bad_; }
  const Margin& margin() const { return margin_; }

  /// Of the bad end against the good one.
  const std::map<std::string, ChangeEstimate>& totals() const { return totals_; }
  std::set<std::string> slower_rows() const { return rows_that_are(Verdict::slower); }
  std::set<std::string> unsure_rows() const { return rows_that_are(Verdict::unsure); }
  /// The slower row that is most surely so. The search follows it alone.
  const std::string& clearest_row() const { return clearest_row_; }
  /// "scan T=I32 Elements=2^20".
  const std::string& label_of(const std::string& row) const { return labels_.at(row); }
  /// The margin as a fraction of the row's time at the good end.
  double margin_of(const std::string& row) const { return margins_.at(row); }

  /// A commit is bad if it has a good part of the slowdown, which takes fewer rounds to see than the run's
  /// margin.
  Margin probe_margin() const;
  /// A commit that is unsure has none until it has had a second, longer try.
  CommitVerdicts verdicts() const;
  std::size_t times_probed(const std::string& id) const;
  /// Against the good end, at its latest probe.
  std::optional<ChangeEstimate> probed_change(const std::string& id, const Margin& margin) const;
  /// Of the latest confirmation.
  std::optional<ChangeEstimate> confirmed_step(const std::string& row) const;

  /// The paths in the repository that any commit's build has read.
  std::set<std::string> inputs() const;

 private:
  void judge_ends();
  std::set<std::string> rows_that_are(Verdict verdict) const;
  /// The finished ones of that kind that hold the build against their baseline.
  std::vector<StageId> stages_with(const BuildLabel& build, StageKind kind) const;

  Dataset data_;
  std::string good_;
  std::string bad_;
  Margin margin_;
  std::map<std::string, ChangeEstimate> totals_;
  std::map<std::string, std::string> labels_;
  std::map<std::string, double> margins_;
  std::string clearest_row_;
};

}  // namespace ks
