#include "engine/analysis/compare/summary_verdict.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

#include "engine/base/statistics.h"
#include "engine/model/printed_time.h"

namespace ks {
namespace {

using StudentT = boost::math::students_t_distribution<
    double, boost::math::policies::policy<boost::math::policies::promote_double<false>>>;

/// An assumed figure is no estimate, so it adds no uncertainty of its own.
constexpr double unlimited_freedom = 1000;

/// From the samples' own quantiles, which outliers do not move and which span the gap between two peaks.
double relative_error_of_median(std::span<const double> sorted, double effective_count) {
  // The rank of the true median among n samples has a standard deviation of 0.5 / sqrt(n).
  constexpr double deviations = 2.5;
  const double reach = std::min(0.5, deviations * 0.5 / std::sqrt(effective_count));
  const double middle = quantile_of_sorted(sorted, 0.5);
  const double wider_half = std::max(quantile_of_sorted(sorted, 0.5 + reach) - middle,
                                     middle - quantile_of_sorted(sorted, 0.5 - reach));
  return wider_half / middle / deviations;
}

/// The logarithm of cmp / ref, which is symmetric in the sides.
struct LogRatio {
  double value = 0;
  double error = 0;
  double freedom = 0;
  double margin = 0;  ///< As a fraction, not a logarithm.
  PrintedDoubt printed;

  LogRatio(const SummaryPair& pair, const Margin& asked)
      : value(std::log(pair.cmp.time_s) - std::log(pair.ref.time_s)),
        margin(pair.printed.margin_for(asked).fraction_at(pair.ref.time_s)),
        printed(pair.printed) {
    // Welch–Satterthwaite.
    double variance = pair.ref.drift * pair.ref.drift + pair.cmp.drift * pair.cmp.drift;
    double doubt = variance * variance / unlimited_freedom;
    for (const TimeEstimate& side : {pair.ref, pair.cmp}) {
      const double part = side.relative_error * side.relative_error;
      variance += part;
      doubt += part * part / side.degrees_of_freedom;
    }
    error = std::sqrt(variance);
    freedom = std::max(1.0, variance * variance / doubt);
  }

  /// The smallest error rate at which the interval clears the margin.
  double p_value() const {
    const double beyond = value >= 0 ? value - printed.raised - std::log1p(margin)
                                     : (margin < 1 ? std::log1p(-margin) - value - printed.lowered : 0);
    return beyond > 0 ? 2 * cdf(complement(StudentT(freedom), beyond / error)) : 1;
  }

  ChangeEstimate at(double error_rate) const {
    const double reach = error * quantile(complement(StudentT(freedom), error_rate / 2));
    return printed.widened({std::expm1(value), std::expm1(value - reach), std::expm1(value + reach)}, margin);
  }
};

/// The p-value at or below which Benjamini–Hochberg makes a discovery.
double discovery_threshold(std::vector<double> p_values) {
  std::ranges::sort(p_values);
  const double step = false_discovery_rate / static_cast<double>(p_values.size());
  std::size_t discoveries = p_values.size();
  while (discoveries > 1 && p_values[discoveries - 1] > step * static_cast<double>(discoveries))
    --discoveries;
  return step * static_cast<double>(discoveries);
}

}  // namespace

PrintedDoubt::PrintedDoubt(const Measurement& ref, const Measurement& cmp)
    : is_unit_assumed(ref[assumed_unit_metric()] || cmp[assumed_unit_metric()]) {
  // "1" is the coarsest figure that is above zero.
  const auto rounding = [](const Measurement& side) {
    return std::clamp(side[rounding_metric()].value_or(0), 0.0, 0.5);
  };
  raised = std::log1p(rounding(ref)) - std::log1p(-rounding(cmp));
  lowered = std::log1p(rounding(cmp)) - std::log1p(-rounding(ref));
}

ChangeEstimate PrintedDoubt::widened(const ChangeEstimate& estimate, double margin) const {
  const double low = estimate.low + (1 + estimate.low) * std::expm1(-raised);
  const double high = lowered > 0 ? estimate.high + (1 + estimate.high) * std::expm1(lowered) : estimate.high;
  return {estimate.change, low, high, verdict_of(low, high, margin)};
}

TimeEstimate estimate_time(const Measurement& measurement) {
  const double time_s = measurement.time_s.value_or(0);
  const double drift = measurement.backend == BackendKind::host ? host_drift_allowance : drift_allowance;
  std::vector<double> sorted = measurement.samples_s;
  std::ranges::sort(sorted);
  const auto count =
      measurement.sample_count.value_or(sorted.empty() ? most_effective_samples : std::ssize(sorted));
  const auto effective_count = static_cast<double>(std::min(count, most_effective_samples));

  auto noise = measurement.noise;
  if (!noise && sorted.size() > 1) noise = relative_deviation(sorted);
  if (count < 2 || !noise || !std::isfinite(*noise))
    return {time_s, assumed_noise, unlimited_freedom, true, drift};

  constexpr std::size_t fewest_for_quantiles = 10;
  const bool is_median = !sorted.empty() && std::abs(quantile_of_sorted(sorted, 0.5) / time_s - 1) < 1e-6;
  double error = std::abs(*noise) / std::sqrt(effective_count);
  if (is_median) {
    constexpr double median_over_mean_error = 1.2533;
    error = sorted.size() >= fewest_for_quantiles ? relative_error_of_median(sorted, effective_count)
                                                  : error * median_over_mean_error;
  }
  // Beyond this the interval covers everything anyway, and a corrupt figure must not overflow.
  constexpr double largest_error = 10;
  return {time_s, std::min(error, largest_error), effective_count - 1, false, drift};
}

SummaryPair estimate_pair(const Measurement& ref, const Measurement& cmp) {
  return {estimate_time(ref), estimate_time(cmp), {ref, cmp}};
}

std::vector<SummaryVerdict> judge_summaries(std::span<const SummaryPair> pairs, const Margin& margin) {
  if (pairs.empty()) return {};
  std::vector<LogRatio> ratios;
  std::vector<double> p_values;
  for (const SummaryPair& pair : pairs) p_values.push_back(ratios.emplace_back(pair, margin).p_value());
  const double threshold = discovery_threshold(p_values);

  std::vector<SummaryVerdict> verdicts;
  for (std::size_t i = 0; i < ratios.size(); ++i) {
    const bool stands_out = p_values[i] <= false_discovery_rate;
    const ChangeEstimate estimate = ratios[i].at(stands_out ? threshold : false_discovery_rate);
    verdicts.push_back({estimate, stands_out && estimate.verdict == Verdict::unsure});
  }
  return verdicts;
}

}  // namespace ks
