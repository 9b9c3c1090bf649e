#include "engine/analysis/trace_diff/trace_totals.h"

#include <algorithm>
#include <cmath>

#include "engine/analysis/breakdown/breakdown.h"
#include "engine/base/statistics.h"

namespace ks {
namespace {

/// Allowances, as drift_allowance is, for time that depends on the host: within a loop of marked steps, and
/// where it may hold a program's set-up.
constexpr double step_drift_allowance = 0.02;
constexpr double unmarked_drift_allowance = 0.15;

std::pair<ElapsedTime, TimeEstimate> elapsed_on(const Breakdown& breakdown, const BuildLabel& side,
                                                double step_scale) {
  constexpr std::size_t fewest_steps = 3;
  ElapsedTime elapsed;
  const auto add = [&](const TimeParts& parts, double weight) {
    elapsed.kernels_s += weight * static_cast<double>(parts.compute_ns + parts.communication_ns) / 1e9;
    elapsed.memory_s += weight * static_cast<double>(parts.memory_ns) / 1e9;
    elapsed.idle_s += weight * static_cast<double>(parts.idle_ns()) / 1e9;
  };
  std::vector<double> steps_s;
  std::size_t most_steps = 0;
  double in_steps_s = 0;
  for (const DeviceBreakdown& device : breakdown.devices) {
    if (!device.name.starts_with(display_label(side) + " ")) continue;
    ++elapsed.devices;
    add(device.parts, 1);
    most_steps = std::max(most_steps, device.steps.size());
    for (const StepBreakdown& step : device.steps) {
      add(step.parts, step_scale - 1);
      in_steps_s += step_scale * steps_s.emplace_back(static_cast<double>(step.parts.span.length()) / 1e9);
    }
  }
  TimeEstimate estimate{elapsed.total_s(), 0, most_effective_samples, false, unmarked_drift_allowance};
  if (most_steps >= fewest_steps && in_steps_s > 0) {
    const auto count = static_cast<double>(std::min<std::size_t>(most_steps, most_effective_samples));
    estimate.relative_error = relative_deviation(steps_s) / std::sqrt(count);
    estimate.degrees_of_freedom = count - 1;
    estimate.drift =
        std::lerp(unmarked_drift_allowance, step_drift_allowance, in_steps_s / elapsed.total_s());
  }
  return {elapsed, estimate};
}

ChangeEstimate judge_alone(const SummaryPair& pair, const Margin& margin) {
  return judge_summaries({&pair, 1}, margin).front().estimate;
}

}  // namespace

TraceTotals trace_totals(const Dataset& data, const TracedLaunches& launches, const KernelChange& kernels,
                         const Margin& margin, bool has_all_rows) {
  TraceTotals totals{
      .kernels = kernels, .ref_steps = launches.ref_steps(), .cmp_steps = launches.cmp_steps()};
  if (kernels.ref.total_s > 0 && kernels.scaled_cmp_s > 0)
    totals.estimate = judge_alone(kernels.summary(), margin);
  if (!has_all_rows) return totals;
  const Breakdown breakdown = break_down(data);
  const auto [ref, ref_estimate] = elapsed_on(breakdown, ref_label, 1);
  const auto [cmp, cmp_estimate] = elapsed_on(breakdown, cmp_label, launches.step_scale());
  if (ref.total_s() > 0 && cmp.total_s() > 0)
    totals.elapsed = {ref, cmp, judge_alone({ref_estimate, cmp_estimate}, margin)};
  return totals;
}

}  // namespace ks
