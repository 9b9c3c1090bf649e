#include "engine/analysis/stages/stage_results.h"

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

bool has_paired_time(const Measurement& result) {
  return result.outcome == Outcome::measured && result.verified != false && result.time_s > 0 &&
         !result.rounds_s.empty();
}

}  // namespace

StageResults::StageResults(const Dataset& data, StageId stage, const Filter& filter) {
  if (const auto found = data.stages.find(stage); found != data.stages.end())
    comparisons_ = found->second.builds.size() - 1;
  for (const Measurement& result : data.measurements) {
    if (result.stage != stage) continue;
    const std::string row = row_key(result.benchmark, result.axes);
    results_[result.build][row] = &result;
    if (has_paired_time(result) && filter.matches(result)) rows_.insert(row);
  }
}

const Measurement* StageResults::timed(const std::string& row, const BuildLabel& build) const {
  const auto own = results_.find(build);
  if (own == results_.end()) return nullptr;
  const auto found = own->second.find(row);
  return found != own->second.end() && has_paired_time(*found->second) ? found->second : nullptr;
}

std::string StageResults::problem_of(const BuildLabel& build) const {
  if (!has(build)) return "was not measured";
  for (const auto& entry : results_.at(build)) {
    const Measurement& result = *entry.second;
    if (result.outcome == Outcome::wrong || result.verified == false) return "gave a wrong result";
    if (result.outcome == Outcome::not_compiled) return "does not compile";
    if (result.outcome == Outcome::crashed) return "crashed";
  }
  const auto is_timed = [&](const std::string& row) { return timed(row, build) != nullptr; };
  return !rows_.empty() && std::ranges::all_of(rows_, is_timed) ? "" : "lacks some rows";
}

std::optional<ChangeEstimate> StageResults::change(const BuildLabel& ref, const BuildLabel& cmp,
                                                   const Margin& margin,
                                                   const std::set<std::string>& rows) const {
  if (rows.empty()) return std::nullopt;
  const double weight = 1 / static_cast<double>(rows.size());
  ChangeEstimate logs;
  double fraction = 0;
  for (const std::string& row : rows) {
    const Measurement* before = timed(row, ref);
    const Measurement* after = timed(row, cmp);
    if (before == nullptr || after == nullptr) return std::nullopt;
    const ChangeEstimate own = judge_paired(before->rounds_s, after->rounds_s, margin, comparisons_);
    logs.change += weight * std::log1p(own.change);
    logs.low += weight * std::log1p(own.low);
    logs.high += weight * std::log1p(own.high);
    fraction += weight * margin.fraction_at(before->time_s.value_or(0));
  }
  ChangeEstimate overall{std::expm1(logs.change), std::expm1(logs.low), std::expm1(logs.high)};
  overall.verdict = verdict_of(overall.low, overall.high, fraction);
  return overall;
}

}  // namespace ks
