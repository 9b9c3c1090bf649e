// The stated error rates, at the worst case for each rule: a true change that sits exactly on the margin.
#include <gtest/gtest.h>

#include "tests/support/verdict_simulation.h"

namespace ks::test {
namespace {

/// What a true rate of `rate` stays under, in all but one of a thousand sets of `trials`.
double rate_with_luck(double rate, int trials) {
  return rate + 3.1 * std::sqrt(rate * (1 - rate) / trials);
}

class ErrorRate : public testing::TestWithParam<std::size_t> {
 protected:
  const Disturbance& disturbance_ = disturbances.at(GetParam());
};

TEST_P(ErrorRate, ThePairedIntervalHoldsHoweverOftenOneLooks) {
  constexpr int runs = 300;
  const PairedRates rates = simulate_paired(disturbance_, 0.01, runs, 40);
  EXPECT_LE(rates.ever_missed, rate_with_luck(0.01, runs));
  EXPECT_LE(rates.share(Verdict::slower), rate_with_luck(0.005, runs));
}

TEST_P(ErrorRate, PairedRoundsFindTwoPercentAndRaiseNoAlarmOnNoChange) {
  constexpr int runs = 30;
  EXPECT_GE(simulate_paired(disturbance_, 0.02, runs, 300).share(Verdict::slower), 0.95);
  EXPECT_GE(simulate_paired(disturbance_, 0, runs, 300).share(Verdict::same), 0.95);
}

TEST_P(ErrorRate, SeparateRunsKeepTheFalseDiscoveryRate) {
  for (const bool keeps_samples : {false, true}) {
    const SeparateRuns setup{
        .small_change = 0.01, .large_change = 0.25, .keeps_samples = keeps_samples, .rows = 20};
    const SeparateRates rates = simulate_separate(disturbance_, setup, 30);
    // A table's share of false discoveries spreads by about 8%, so a mean of 30 may pass 5% by 4% by luck.
    EXPECT_LE(rates.false_discoveries, 0.09) << keeps_samples;
    // Outliers inflate a mean's noise figure, and nothing can be done about that without the samples.
    if (keeps_samples || disturbance_.outlier_rate == 0) {
      EXPECT_GE(rates.power, 0.95) << keeps_samples;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Timings, ErrorRate, testing::Range<std::size_t>(0, disturbances.size()),
                         [](const auto& test) {
                           std::string name(disturbances.at(test.param).name);
                           std::ranges::replace(name, ' ', '_');
                           return name;
                         });

TEST(ErrorRateLimit, RunsThatDriftFarBeyondTheAllowanceBreakTheRate) {
  EXPECT_GT(simulate_separate(disturbances[0], {.run_drift = 0.02, .rows = 20}, 10).false_discoveries, 0.5);
}

TEST(SummaryInterval, MatchesAHandCalculation) {
  // Each side: 1% / sqrt(25) of sampling and 0.25% of drift. t(0.975) is 1.968 at about 300 degrees.
  const Measurement side{.time_s = 1, .noise = 0.01, .sample_count = 25};
  const std::array<SummaryPair, 1> pairs{{{estimate_time(side), estimate_time(side)}}};
  EXPECT_NEAR(judge_summaries(pairs, {}).at(0).estimate.high,
              std::expm1(1.968 * std::sqrt(2 * (4e-6 + 6.25e-6))), 2e-5);
}

}  // namespace
}  // namespace ks::test
