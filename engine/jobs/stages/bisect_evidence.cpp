#include "engine/jobs/stages/bisect_evidence.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/analysis/compare/comparison.h"
#include "engine/analysis/stages/stage_results.h"
#include "engine/base/error.h"

namespace ks {

BuildLabel commit_label(const std::string& id) {
  return {short_commit(id)};
}

BisectEvidence::BisectEvidence(Dataset data, const RunRequest& request)
    : data_(std::move(data)), good_(request.good), bad_(request.bad), margin_(request.margin) {
  if (times_probed(bad_) > 0) judge_ends();
}

void BisectEvidence::judge_ends() {
  std::string problem = "they have no configuration in common";
  for (const StageId stage : stages_with(commit_label(bad_), StageKind::probe)) {
    for (const ComparedRow& row : compare_stage(data_, stage, margin_).rows) {
      if (row.build != commit_label(bad_)) continue;
      if (!row.estimate) {
        if (!row.reason.empty()) problem = row.reason;
        continue;
      }
      const std::string key = row_key(row.benchmark, row.axes);
      totals_[key] = *row.estimate;
      labels_[key] = row.short_name + (row.axes.empty() ? "" : " " + row.axes.label());
      margins_[key] = row.margin;
    }
  }
  if (totals_.empty()) {
    throw Error(ErrorKind::failed,
                fmt::format("the good commit (Ref) and the bad one (Cmp) cannot be compared: {}", problem));
  }
  double clearest = 0;
  for (const std::string& row : slower_rows()) {
    const double clarity = totals_.at(row).low / std::max(margins_.at(row), 1e-9);
    if (clarity <= clearest) continue;
    clearest = clarity;
    clearest_row_ = row;
  }
}

std::set<std::string> BisectEvidence::rows_that_are(Verdict verdict) const {
  std::set<std::string> rows;
  for (const auto& [row, total] : totals_) {
    if (total.verdict == verdict) rows.insert(row);
  }
  return rows;
}

std::vector<StageId> BisectEvidence::stages_with(const BuildLabel& build, StageKind kind) const {
  std::vector<StageId> ids;
  for (const auto& [id, stage] : data_.stages) {
    if (stage.is_finished && stage.kind == kind &&
        std::count(stage.builds.begin() + 1, stage.builds.end(), build) > 0)
      ids.push_back(id);
  }
  return ids;
}

std::size_t BisectEvidence::times_probed(const std::string& id) const {
  return stages_with(commit_label(id), StageKind::probe).size();
}

/// Not a half, where the commits between two equal slowdowns would never be decided.
Margin BisectEvidence::probe_margin() const {
  return {std::max(margin_.relative, 0.3 * totals_.at(clearest_row_).change), margin_.absolute_s};
}

std::optional<ChangeEstimate> BisectEvidence::probed_change(const std::string& id,
                                                            const Margin& margin) const {
  const auto stages = stages_with(commit_label(id), StageKind::probe);
  if (stages.empty()) return std::nullopt;
  return StageResults(data_, stages.back())
      .change(commit_label(good_), commit_label(id), margin, {clearest_row_});
}

std::optional<ChangeEstimate> BisectEvidence::confirmed_step(const std::string& row) const {
  const auto& [id, stage] = *data_.stages.rbegin();
  if (stage.kind != StageKind::confirmation || !stage.is_finished) return std::nullopt;
  return StageResults(data_, id).change(stage.builds.front(), stage.builds.back(), margin_, {row});
}

CommitVerdicts BisectEvidence::verdicts() const {
  CommitVerdicts verdicts{{good_, CommitVerdict::good}, {bad_, CommitVerdict::bad}};
  const Margin margin = probe_margin();
  for (const Build& build : data_.builds) {
    if (build.checkouts.empty()) continue;
    const std::string& id = build.checkouts.front().commit;
    const std::size_t tries = times_probed(id);
    if (tries == 0 || verdicts.contains(id)) continue;
    const auto change = probed_change(id, margin);
    if (!change) {
      verdicts[id] = CommitVerdict::unknown;
    } else if (change->verdict != Verdict::unsure) {
      verdicts[id] = change->verdict == Verdict::slower ? CommitVerdict::bad : CommitVerdict::good;
    } else if (change->high < margin.relative) {
      // It may be faster than the good end or the same, but it is not slower.
      verdicts[id] = CommitVerdict::good;
    } else if (tries > 1) {
      const bool has_a_part = change->low > std::max(margin_of(clearest_row_), margin.relative / 2);
      verdicts[id] = has_a_part ? CommitVerdict::bad : CommitVerdict::unknown;
    }
  }
  return verdicts;
}

std::set<std::string> BisectEvidence::inputs() const {
  std::set<std::string> paths;
  for (const Build& build : data_.builds) {
    const std::string prefix = build.label.text + ":";
    for (const auto& entry : build.inputs) {
      if (entry.first.starts_with(prefix)) paths.insert(entry.first.substr(prefix.size()));
    }
  }
  return paths;
}

}  // namespace ks
