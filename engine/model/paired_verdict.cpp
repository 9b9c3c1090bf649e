#include "engine/model/paired_verdict.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "engine/base/statistics.h"

namespace ks {
namespace {

/// A round falls on either side of the true median with probability one half. This is the wealth of a
/// gambler who spreads a stake over several biases towards one side, after `misses` of `rounds` went the
/// other way. By Ville's inequality it ever reaches 1/p with probability at most p. Most of the stake is
/// on a strong bias, so that a clear case is decided in nine rounds.
double betting_wealth(std::size_t rounds, std::size_t misses) {
  struct Bet {
    double stake;
    double bias;
  };
  static constexpr std::array<Bet, 5> bets{
      {{0.42, 0.98}, {0.2, 0.88}, {0.18, 0.76}, {0.12, 0.65}, {0.08, 0.57}}};
  double wealth = 0;
  for (const auto& [stake, bias] : bets) {
    wealth += stake * std::exp(static_cast<double>(rounds - misses) * std::log(2 * bias) +
                               static_cast<double>(misses) * std::log(2 * (1 - bias)));
  }
  return wealth;
}

/// The interval runs from the n-th smallest to the n-th largest ratio. 0 where there is none yet.
std::size_t interval_rank(std::size_t rounds, std::size_t comparisons) {
  std::size_t low = 0;
  std::size_t high = rounds / 2;
  while (low < high) {
    const std::size_t misses = (low + high) / 2;
    if (betting_wealth(rounds, misses) >=
        2 * static_cast<double>(std::max<std::size_t>(comparisons, 1)) / paired_error_rate) {
      low = misses + 1;
    } else {
      high = misses;
    }
  }
  return low;
}

}  // namespace

std::string_view to_string(Verdict verdict) {
  static constexpr std::array<std::string_view, 4> names{"faster", "slower", "same", "unsure"};
  return names.at(static_cast<std::size_t>(verdict));
}

std::size_t fewest_rounds_for(std::size_t comparisons) {
  std::size_t rounds = fewest_deciding_rounds;
  while (interval_rank(rounds, comparisons) == 0) ++rounds;
  return rounds;
}

double Margin::fraction_at(double ref_s) const {
  return ref_s > 0 ? std::max(relative, absolute_s / ref_s) : relative;
}

Verdict verdict_of(double low, double high, double margin) {
  if (low > margin) return Verdict::slower;
  if (high < -margin) return Verdict::faster;
  return low >= -margin && high <= margin ? Verdict::same : Verdict::unsure;
}

ChangeEstimate judge_paired(std::span<const double> ref_rounds_s, std::span<const double> cmp_rounds_s,
                            const Margin& margin, std::size_t comparisons) {
  const std::size_t rounds = std::min(ref_rounds_s.size(), cmp_rounds_s.size());
  std::vector<double> changes(rounds);
  // A timer can read zero for an empty kernel; a picosecond keeps the ratio finite.
  constexpr double shortest_s = 1e-12;
  for (std::size_t i = 0; i < rounds; ++i) {
    changes[i] = std::max(cmp_rounds_s[i], shortest_s) / std::max(ref_rounds_s[i], shortest_s) - 1;
  }
  std::ranges::sort(changes);

  ChangeEstimate estimate{quantile_of_sorted(changes, 0.5), -1, std::numeric_limits<double>::infinity()};
  if (const std::size_t rank = interval_rank(rounds, comparisons); rank > 0) {
    estimate.low = changes[rank - 1];
    estimate.high = changes[rounds - rank];
    const double ref_s = median({ref_rounds_s.begin(), ref_rounds_s.end()});
    estimate.verdict = verdict_of(estimate.low, estimate.high, margin.fraction_at(ref_s));
  }
  return estimate;
}

}  // namespace ks
