#include "engine/analysis/trace_diff/kernel_change.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "engine/analysis/host/steps.h"

namespace ks {
namespace {

constexpr double seconds_per_ns = 1e-9;

double sum_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

/// A number of launches, which scaling may have made a fraction, and their time.
struct LaunchSum {
  double count = 0;
  double ns = 0;

  double mean() const { return ns / count; }
  LaunchSum& operator+=(LaunchSum other) { return *this = {count + other.count, ns + other.ns}; }
};

void split_change(KernelChange& change, LaunchSum ref, LaunchSum cmp) {
  const double from_speed = ref.count > 0 && cmp.count > 0 ? cmp.count * (cmp.mean() - ref.mean()) : 0;
  change.from_speed_s += from_speed * seconds_per_ns;
  change.from_launches_s += (cmp.ns - ref.ns - from_speed) * seconds_per_ns;
}

/// Adds the variance of `weight` times the sum of the values. A lone one gets the assumed noise.
void add_variance(KernelChange& change, std::span<const double> values, double weight) {
  if (values.empty()) return;
  const auto count = static_cast<double>(values.size());
  const double mean = sum_of(values) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  const double effective = std::min<double>(count, most_effective_samples);
  const double of_mean = count > 1 ? squares / (count - 1) / effective : std::pow(assumed_noise * mean, 2);
  const double variance = of_mean * std::pow(weight * count * seconds_per_ns, 2);
  change.variance += variance;
  if (count > 1) change.doubt += variance * variance / (effective - 1);
}

}  // namespace

KernelChange& KernelChange::operator+=(const KernelChange& other) {
  ref = {ref.count + other.ref.count, ref.total_s + other.ref.total_s};
  cmp = {cmp.count + other.cmp.count, cmp.total_s + other.cmp.total_s};
  for (const auto part : {&KernelChange::scaled_cmp_s, &KernelChange::from_launches_s,
                          &KernelChange::from_speed_s, &KernelChange::variance, &KernelChange::doubt})
    this->*part += other.*part;
  return *this;
}

SummaryPair KernelChange::summary() const {
  constexpr double most_freedom = 1000;
  constexpr double largest_error = 10;
  const double freedom =
      doubt > 0 ? std::clamp(variance * variance / doubt, 1.0, most_freedom) : most_freedom;
  return {{ref.total_s, 0, most_freedom},
          {scaled_cmp_s, std::min(std::sqrt(variance) / scaled_cmp_s, largest_error), freedom}};
}

TracedLaunches::TracedLaunches(const Dataset& data) : kernels_(data.measurements.size()) {
  const DispatchTable& table = data.dispatches;
  const StepMarks marks(table);
  std::vector<std::pair<Nanoseconds, std::uint32_t>> order;
  std::map<std::pair<Side, const StepMarks::Step*>, std::set<std::size_t>> used_steps;
  for (std::uint32_t i = 0; i < table.size(); ++i) {
    const Dispatch& row = table[i];
    if (row.measurement == MeasurementId::none) continue;
    const Measurement& kernel = data.measurements[index_of(row.measurement)];
    if (kernel.kind != RowKind::traced_kernel) continue;
    order.emplace_back(row.begin, i);
    if (const auto step = marks.step_of(row))
      used_steps[{data.side_of(kernel.build), marks.steps_of(row.lane).data()}].insert(*step);
  }
  for (const auto& [process, steps] : used_steps) {
    std::size_t& count = process.first == Side::ref ? ref_steps_ : cmp_steps_;
    count = std::max(count, steps.size());
  }
  if (ref_steps_ == 0 || cmp_steps_ == 0) ref_steps_ = cmp_steps_ = 0;

  std::ranges::sort(order);
  for (const auto& entry : order) {
    const Dispatch& row = table[entry.second];
    const Launch launch = row.launch == LaunchId::none ? Launch() : table.launches[row.launch];
    const Shape shape{launch.grid, launch.block, ref_steps_ != cmp_steps_ && marks.step_of(row).has_value()};
    kernels_[index_of(row.measurement)][shape].values.push_back(static_cast<double>(row.duration()));
  }
  // A file that was cut to a part of its time may have lost a kernel's dispatches.
  for (std::size_t i = 0; i < kernels_.size(); ++i) {
    const Measurement& kernel = data.measurements[i];
    if (!kernels_[i].empty() || kernel.kind != RowKind::traced_kernel) continue;
    Durations& durations = kernels_[i][{}];
    for (const double time_s : kernel.samples_s) durations.values.push_back(time_s / seconds_per_ns);
    if (durations.values.empty()) durations.values.push_back(kernel.time_s.value_or(0) / seconds_per_ns);
    const auto listed = static_cast<double>(durations.values.size());
    durations.weight = std::max(1.0, static_cast<double>(kernel.sample_count.value_or(0)) / listed);
  }
}

KernelChange TracedLaunches::change(MeasurementId ref, MeasurementId cmp) const {
  struct Sides {
    std::span<const double> ref, cmp;
    double ref_weight = 1, cmp_weight = 1;
  };
  KernelChange change;
  std::map<Shape, Sides> shapes;
  const auto gather = [&](MeasurementId id, auto take) {
    LaunchSum all;
    if (id == MeasurementId::none) return KernelTotal();
    for (const auto& [shape, durations] : kernels_[index_of(id)]) {
      all += {durations.weight * static_cast<double>(durations.values.size()),
              durations.weight * sum_of(durations.values)};
      take(shapes[shape], durations, shape.is_scaled);
    }
    return KernelTotal{static_cast<std::size_t>(std::llround(all.count)), all.ns / 1e9};
  };
  change.ref = gather(ref, [](Sides& sides, const Durations& durations, bool) {
    sides.ref = durations.values;
    sides.ref_weight = durations.weight;
  });
  double scaled_ns = 0;
  change.cmp = gather(cmp, [&](Sides& sides, const Durations& durations, bool is_scaled) {
    sides.cmp = durations.values;
    sides.cmp_weight = durations.weight * (is_scaled ? step_scale() : 1);
    scaled_ns += sides.cmp_weight * sum_of(sides.cmp);
  });
  change.scaled_cmp_s = scaled_ns / 1e9;

  // Ref's noise counts as a share of Cmp's total, since the verdict is on their ratio.
  const double ratio =
      change.ref.total_s > 0 && change.scaled_cmp_s > 0 ? change.scaled_cmp_s / change.ref.total_s : 1;
  LaunchSum only_ref;
  LaunchSum only_cmp;
  for (const auto& entry : shapes) {
    const Sides& sides = entry.second;
    const LaunchSum in_ref{sides.ref_weight * static_cast<double>(sides.ref.size()),
                           sides.ref_weight * sum_of(sides.ref)};
    const LaunchSum in_cmp{sides.cmp_weight * static_cast<double>(sides.cmp.size()),
                           sides.cmp_weight * sum_of(sides.cmp)};
    if (sides.ref.empty() || sides.cmp.empty()) {
      only_ref += in_ref;
      only_cmp += in_cmp;
    } else {
      split_change(change, in_ref, in_cmp);
    }
    if (sides.ref.size() == sides.cmp.size() && sides.ref.size() > 1 &&
        sides.ref_weight == sides.cmp_weight) {
      // Each launch has a twin, so work that varies from launch to launch is no noise.
      std::vector<double> residuals(sides.ref.size());
      std::ranges::transform(sides.cmp, sides.ref, residuals.begin(),
                             [&](double after, double before) { return after - ratio * before; });
      add_variance(change, residuals, sides.cmp_weight);
    } else {
      add_variance(change, sides.ref, ratio * sides.ref_weight);
      add_variance(change, sides.cmp, sides.cmp_weight);
    }
  }
  // Where each side has shapes of its own, the kernel was retuned, and those are compared with each other.
  split_change(change, only_ref, only_cmp);
  return change;
}

}  // namespace ks
