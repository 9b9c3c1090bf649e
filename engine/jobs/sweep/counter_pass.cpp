#include "engine/jobs/sweep/counter_pass.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/base/stopwatch.h"

namespace ks {
namespace {

/// Empty where they cannot be counted: the profiler runs one kernel at a time, and only numbers them.
std::vector<std::string> countable_kernels(const DispatchTable& table, std::size_t measurement) {
  std::vector<std::string> names;
  std::set<LaneId> streams;
  table.for_each([&](const Dispatch& row) {
    if (index_of(row.measurement) != measurement || table.activity(row) != Activity::kernel ||
        row.launch == LaunchId::none || table.launches[row.launch].grid[0] == 0)
      return;
    names.push_back(table.names[row.name]);
    streams.insert(row.lane);
  });
  if (streams.size() > 1 || names.size() > most_counted_launches) names.clear();
  return names;
}

}  // namespace

void CounterPass::consider(const protocol::Measure& request, const Dataset& results,
                           std::span<const MeasurementId> ids, const protocol::Open& settings) {
  const auto& all = results.measurements;
  const bool compares_builds = settings.comparisons > 0;
  const Margin margin = compares_builds ? settings.margin : Margin{offset_type_margin};
  for (std::size_t cmp = 0; cmp < ids.size(); ++cmp) {
    const auto is_baseline = [&](const Measurement& other) {
      return other.time_s &&
             (!compares_builds || (other.build == settings.baseline && other.axes == all[cmp].axes));
    };
    const auto ref = static_cast<std::size_t>(std::ranges::find_if(all, is_baseline) - all.begin());
    if (ref == cmp || ref == all.size() || !all[cmp].time_s) continue;
    const ChangeEstimate estimate = judge_paired(all[ref].rounds_s, all[cmp].rounds_s, margin);
    if (std::abs(estimate.change) <= margin.fraction_at(all[ref].time_s.value_or(0))) continue;
    const auto subject = [&](std::size_t i) {
      return Subject{ids[i], request.candidates[i], countable_kernels(results.dispatches, i)};
    };
    Pair pair{request.unit, {subject(ref), subject(cmp)}};
    if (!pair.sides[0].kernels.empty() && !pair.sides[1].kernels.empty())
      pairs_.emplace(std::pair(estimate.change > 0, std::abs(estimate.change)), std::move(pair));
  }
}

std::optional<std::string> CounterPass::run(const Counter& count, const Publisher& publish, double budget_s) {
  const Stopwatch spent;
  double last_s = 0;
  std::set<MeasurementId> counted;
  for (const auto& entry : std::exchange(pairs_, {})) {
    const Pair& pair = entry.second;
    if (!counted.empty() && spent.seconds() + last_s > budget_s) break;
    const Stopwatch stopwatch;
    protocol::Count request{pair.unit};
    std::vector<const Subject*> subjects;
    for (const Subject& side : pair.sides) {
      if (!counted.insert(side.id).second) continue;
      request.candidates.push_back(side.candidate);
      subjects.push_back(&side);
    }
    if (subjects.empty()) continue;
    const protocol::Counted reply = count(request);
    if (!reply.problem.empty()) return reply.problem;
    std::map<MeasurementId, KernelMetrics> metrics;
    for (std::size_t i = 0; i < std::min(subjects.size(), reply.launches.size()); ++i) {
      if (auto kernels = counters_by_kernel(subjects[i]->kernels, reply.launches[i]); !kernels.empty())
        metrics[subjects[i]->id] = std::move(kernels);
    }
    if (!metrics.empty()) publish(std::move(metrics));
    last_s = stopwatch.seconds();
  }
  return std::nullopt;
}

KernelMetrics counters_by_kernel(std::span<const std::string> kernels,
                                 std::span<const CounterValues> launches) {
  KernelMetrics sums;
  if (kernels.size() != launches.size()) return sums;
  const Metric& cycles = metric_of(active_cycle_counter);
  for (std::size_t launch = 0; launch < launches.size(); ++launch) {
    Metrics own;
    for (std::size_t i = 0; i < kernel_counters.size(); ++i) {
      if (launches[launch][i] >= 0) own.set(metric_of(kernel_counters[i]), launches[launch][i]);
    }
    Metrics& sum = sums[kernels[launch]];
    const double all_cycles = sum[cycles].value_or(0) + own[cycles].value_or(0);
    const double weight = all_cycles > 0 ? own[cycles].value_or(0) / all_cycles : 1;
    for (const auto& [metric, value] : own) {
      const auto before = sum[*metric];
      sum.set(*metric, metric->unit == "fraction"
                           ? std::lerp(before.value_or(value / 100), value / 100, weight)
                           : before.value_or(0) + value);
    }
  }
  return sums;
}

}  // namespace ks
