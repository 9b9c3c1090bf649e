// A ranking of builds with known true times, through the real round loop and the real ranking.
#pragma once

#include "engine/analysis/stages/ranking.h"
#include "engine/runner/rounds.h"
#include "tests/support/verdict_simulation.h"

namespace ks::test {

class SimulatedRanking {
 public:
  /// Build i is named by its number, and takes `factors[i]` times as long as usual.
  SimulatedRanking(std::vector<double> factors, const Disturbance& disturbance, std::uint64_t seed)
      : factors_(std::move(factors)), machine_(disturbance, seed), random_(seed) {
    std::vector<BuildLabel> all;
    for (std::size_t i = 0; i < factors_.size(); ++i) all.push_back({std::to_string(i)});
    measure(race_stage, {StageKind::race, all, true}, 1);
    if (const auto finalists = finalists_of(data_); !finalists.empty())
      measure(rematch_stage, {StageKind::rematch, finalists, true}, 2);
  }

  Ranking ranking() const { return rank_builds(data_); }
  double factor_of(const BuildLabel& build) const { return factors_.at(std::stoul(build.text)); }
  double measuring_s() const { return now_s_; }
  /// What a run allows an undecided build.
  static constexpr double time_for_each_build_s = 0.75;

 private:
  void measure(StageId id, const Stage& stage, double time_factor) {
    const std::size_t count = stage.builds.size();
    const auto run = [&](std::span<const PassOrder> orders) {
      std::vector<std::vector<double>> times;
      for (const PassOrder& order : orders) {
        auto& pass = times.emplace_back();
        for (const std::size_t build : order)
          now_s_ += pass.emplace_back(machine_.sample(simulated_time_s * factor_of(stage.builds[build])));
      }
      return times;
    };
    std::vector<Question> questions;
    for (std::size_t i = 1; i < count; ++i) questions.push_back({i, 0});
    const RoundRules rules{.max_time_s = time_factor * time_for_each_build_s * static_cast<double>(count),
                           .min_rounds = fewest_rounds_for(count - 1),
                           .comparisons = count - 1,
                           .is_race = stage.kind == StageKind::race};
    const double began_s = now_s_;
    const auto timings =
        measure_rounds(count, questions, rules, {run, [&] { return now_s_ - began_s; }, 1024}, random_);
    data_.stages[id] = stage;
    for (std::size_t i = 0; i < count; ++i) {
      data_.measurements.push_back({.build = stage.builds[i],
                                    .time_s = median(timings[i].samples_s),
                                    .rounds_s = timings[i].rounds_s,
                                    .stage = id});
    }
  }

  std::vector<double> factors_;
  SimulatedMachine machine_;
  std::mt19937_64 random_;
  double now_s_ = 0;
  Dataset data_;
};

}  // namespace ks::test
