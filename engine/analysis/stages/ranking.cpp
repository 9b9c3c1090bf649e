#include "engine/analysis/stages/ranking.h"

#include <algorithm>

#include "engine/analysis/stages/stage_results.h"
#include "engine/model/margin.h"

namespace ks {
namespace {

/// The rematch has the last word on any two builds that took part in it.
class Contest {
 public:
  Contest(const Dataset& data, const Margin& margin, const Filter& filter)
      : race_(data, race_stage, filter), rematch_(data, rematch_stage, filter), margin_(margin) {
    const auto found = data.stages.find(rematch_stage);
    if (found != data.stages.end() && found->second.is_finished) finalists_ = found->second.builds;
  }

  bool is_finalist(const BuildLabel& build) const { return std::ranges::count(finalists_, build) > 0; }
  bool led_the_race(const BuildLabel& build) const {
    return !finalists_.empty() && finalists_.front() == build;
  }

  std::string problem_of(const BuildLabel& build) const {
    const std::string problem = race_.problem_of(build);
    return problem.empty() && is_finalist(build) ? rematch_.problem_of(build) : problem;
  }

  ChangeEstimate change(const BuildLabel& ref, const BuildLabel& cmp) const {
    return change_in(is_finalist(ref) && is_finalist(cmp) ? rematch_ : race_, ref, cmp);
  }

  /// Finalists keep the places that the race gave them, in the order of the rematch.
  void sort(std::vector<BuildLabel>& builds) const {
    sort_by(race_, builds);
    std::vector<BuildLabel> again;
    std::ranges::copy_if(builds, std::back_inserter(again),
                         [&](const BuildLabel& one) { return is_finalist(one); });
    sort_by(rematch_, again);
    auto next = again.begin();
    for (BuildLabel& build : builds) {
      if (is_finalist(build)) build = *next++;
    }
  }

 private:
  ChangeEstimate change_in(const StageResults& stage, const BuildLabel& ref, const BuildLabel& cmp) const {
    return stage.change(ref, cmp, margin_, stage.rows()).value_or(ChangeEstimate());
  }

  /// Against the first, which as the baseline has stayed in all the rounds.
  void sort_by(const StageResults& stage, std::vector<BuildLabel>& builds) const {
    std::multimap<double, BuildLabel> in_order;
    for (const BuildLabel& build : builds)
      in_order.emplace(change_in(stage, builds.front(), build).change, build);
    builds.clear();
    for (const auto& entry : in_order) builds.push_back(entry.second);
  }

  StageResults race_;
  StageResults rematch_;
  Margin margin_;
  std::vector<BuildLabel> finalists_;
};

}  // namespace

Ranking rank_builds(const Dataset& data, const std::optional<Margin>& margin, const Filter& filter) {
  const auto race = data.stages.find(race_stage);
  if (race == data.stages.end() || race->second.kind != StageKind::race) return {};
  const Contest contest(data, margin.value_or(recorded_margin(data)), filter);
  std::vector<BuildLabel> left;
  std::vector<RankedBuild> unranked;
  for (const BuildLabel& build : race->second.builds) {
    if (std::string problem = contest.problem_of(build); problem.empty()) {
      left.push_back(build);
    } else {
      unranked.push_back({.build = build, .problem = std::move(problem)});
    }
  }
  contest.sort(left);

  Ranking ranking{.is_verified = std::ranges::count(data.measurements, true, &Measurement::verified) > 0};
  while (!left.empty()) {
    const BuildLabel head = left.front();
    const BuildLabel first = ranking.builds.empty() ? head : ranking.builds.front().build;
    const auto beaten = std::stable_partition(left.begin(), left.end(), [&](const BuildLabel& other) {
      return other == head || contest.change(head, other).verdict != Verdict::slower;
    });
    const std::size_t rank = ranking.builds.size() + 1;
    for (auto build = left.begin(); build != beaten; ++build)
      ranking.builds.push_back({*build, rank, beaten - left.begin() > 1, contest.change(first, *build)});
    left.erase(left.begin(), beaten);
  }
  const auto finalists = std::ranges::count_if(
      ranking.builds, [&](const RankedBuild& one) { return contest.is_finalist(one.build); });
  if (finalists > 1 && !ranking.builds.front().is_tied && contest.led_the_race(ranking.builds.front().build))
    ranking.winner = ranking.builds.front().build;
  std::ranges::move(unranked, std::back_inserter(ranking.builds));
  return ranking;
}

std::vector<BuildLabel> finalists_of(Dataset data) {
  data.stages.erase(rematch_stage);
  std::vector<BuildLabel> finalists;
  for (const RankedBuild& build : rank_builds(data).builds) {
    if (build.rank == 1 && !finalists.empty() && build.behind_first.verdict == Verdict::same) return {};
    if (build.rank == 1 || (build.rank > 1 && finalists.size() == 1)) finalists.push_back(build.build);
  }
  return finalists;
}

}  // namespace ks
