// Seeded timings with a known true change, and how often each verdict rule gets them right.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <random>
#include <string_view>
#include <vector>

#include "engine/analysis/compare/summary_verdict.h"
#include "engine/base/statistics.h"

namespace ks::test {

/// What disturbs a sample. All sizes are fractions of the time.
struct Disturbance {
  std::string_view name;
  double noise = 0.005;
  double wander = 0;        ///< The step of a slow random walk, as when clocks follow temperature.
  double outlier_rate = 0;  ///< The share of samples that take 1.5 to 4 times as long.
  double peak_gap = 0;      ///< Half the samples, in streaks, are slower by this.
};

inline constexpr std::array<Disturbance, 5> disturbances{{
    {.name = "quiet"},
    {.name = "drift", .wander = 0.002},
    {.name = "outliers", .outlier_rate = 0.05},
    {.name = "two peaks", .peak_gap = 0.05},
    {.name = "all three", .wander = 0.002, .outlier_rate = 0.05, .peak_gap = 0.05},
}};

class SimulatedMachine {
 public:
  SimulatedMachine(const Disturbance& disturbance, std::uint64_t seed)
      : disturbance_(disturbance), random_(seed) {}

  bool chance(double probability) { return uniform() < probability; }
  double normal() { return normal_(random_); }

  double sample(double true_time_s) {
    constexpr double memory = 0.9;
    constexpr double peak_switch_rate = 0.3;
    level_ = memory * level_ + disturbance_.wander * normal();
    if (chance(peak_switch_rate)) is_at_upper_peak_ = !is_at_upper_peak_;
    return true_time_s * std::exp(level_ + disturbance_.noise * normal()) *
           (is_at_upper_peak_ ? 1 + disturbance_.peak_gap : 1) *
           (chance(disturbance_.outlier_rate) ? 1.5 + 2.5 * uniform() : 1);
  }

 private:
  double uniform() { return static_cast<double>(random_() >> 11U) * 0x1p-53; }

  Disturbance disturbance_;
  std::mt19937_64 random_;
  std::normal_distribution<double> normal_;
  double level_ = 0;
  bool is_at_upper_peak_ = false;
};

/// Long enough that the margin is its relative part, 1%.
inline constexpr double simulated_time_s = 1e-3;

struct PairedRates {
  std::array<double, 4> verdicts{};  ///< Shares, indexed by Verdict.
  /// The share of runs whose interval missed the truth at any look.
  double ever_missed = 0;
  double median_rounds = 0;

  double share(Verdict verdict) const { return verdicts.at(static_cast<std::size_t>(verdict)); }
};

/// Randomised ABBA rounds, with a look after each and a stop at the first verdict, as the runner does.
inline PairedRates simulate_paired(const Disturbance& disturbance, double true_change, int runs,
                                   std::size_t most_rounds) {
  SimulatedMachine machine(disturbance, 1);
  PairedRates rates;
  std::vector<double> rounds_taken;
  for (int run = 0; run < runs; ++run) {
    std::array<std::vector<double>, 2> rounds_s;
    ChangeEstimate estimate;
    bool has_missed = false;
    while (estimate.verdict == Verdict::unsure && rounds_s[0].size() < most_rounds) {
      std::array<std::vector<double>, 2> samples_s;
      for (std::size_t pass = 0; pass < passes_in_round(rounds_s[0].size()); ++pass) {
        const std::size_t first = machine.chance(0.5) ? 1 : 0;
        for (const std::size_t side : {first, 1 - first, 1 - first, first})
          samples_s.at(side).push_back(machine.sample(simulated_time_s * (side == 1 ? 1 + true_change : 1)));
      }
      for (const std::size_t side : {0, 1}) rounds_s.at(side).push_back(median(samples_s.at(side)));
      estimate = judge_paired(rounds_s[0], rounds_s[1], {});
      has_missed = has_missed || true_change < estimate.low || true_change > estimate.high;
    }
    rates.verdicts.at(static_cast<std::size_t>(estimate.verdict)) += 1.0 / runs;
    rates.ever_missed += has_missed ? 1.0 / runs : 0;
    rounds_taken.push_back(static_cast<double>(rounds_s[0].size()));
  }
  rates.median_rounds = median(rounds_taken);
  return rates;
}

struct SeparateRuns {
  /// Every fifth row has the large change, and the others the small one.
  double small_change = 0;
  double large_change = 0;
  /// The standard deviation of a whole run's level, which its samples do not show.
  double run_drift = 0.002;
  /// Whether the file keeps the samples and gives their median, or gives only their mean and noise.
  bool keeps_samples = false;
  int rows = 40;
};

/// Stops when the noise looks low enough, as nvbench does, which flatters the noise that it reports.
inline TimeEstimate simulate_run(SimulatedMachine& machine, double true_time_s, const SeparateRuns& setup) {
  constexpr std::size_t batch = 30;
  constexpr std::size_t most_samples = 120;
  const double level_s = true_time_s * std::exp(setup.run_drift * machine.normal());
  std::vector<double> samples;
  do {
    for (std::size_t i = 0; i < batch; ++i) samples.push_back(machine.sample(level_s));
  } while (samples.size() < most_samples && relative_deviation(samples) > 0.005);

  const double mean =
      std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(samples.size());
  Measurement run{.time_s = setup.keeps_samples ? median(samples) : mean,
                  .noise = relative_deviation(samples),
                  .sample_count = std::ssize(samples)};
  if (setup.keeps_samples) run.samples_s = std::move(samples);
  return estimate_time(run);
}

struct SeparateRates {
  /// The mean over tables of the share of changed verdicts that are wrong.
  double false_discoveries = 0;
  /// The share of the rows truly beyond the margin that were called slower.
  double power = 0;
};

inline SeparateRates simulate_separate(const Disturbance& disturbance, const SeparateRuns& setup,
                                       int tables) {
  SimulatedMachine machine(disturbance, 2);
  const auto change_of = [&](int row) { return row % 5 == 0 ? setup.large_change : setup.small_change; };
  SeparateRates rates;
  double real = 0;
  for (int table = 0; table < tables; ++table) {
    std::vector<SummaryPair> pairs;
    pairs.reserve(setup.rows);
    for (int row = 0; row < setup.rows; ++row) {
      pairs.push_back({simulate_run(machine, simulated_time_s, setup),
                       simulate_run(machine, simulated_time_s * (1 + change_of(row)), setup)});
    }
    const auto verdicts = judge_summaries(pairs, {});
    double called = 0;
    double right = 0;
    for (int row = 0; row < setup.rows; ++row) {
      const Verdict verdict = verdicts[row].estimate.verdict;
      const bool is_real = change_of(row) > Margin().relative;
      real += is_real ? 1 : 0;
      called += verdict == Verdict::slower || verdict == Verdict::faster ? 1 : 0;
      right += is_real && verdict == Verdict::slower ? 1 : 0;
    }
    rates.false_discoveries += (called - right) / std::max(called, 1.0) / tables;
    rates.power += right;
  }
  rates.power /= std::max(real, 1.0);
  return rates;
}

}  // namespace ks::test
