#include "engine/analysis/breakdown/breakdown.h"

#include <algorithm>
#include <array>
#include <map>

#include "engine/analysis/breakdown/straggler.h"
#include "engine/analysis/host/steps.h"
#include "engine/analysis/kernels/kernel_name.h"
#include "engine/analysis/timeline/timeline_index.h"
#include "engine/base/error.h"
#include "engine/base/text.h"

namespace ks {
namespace {

enum class WorkKind : std::uint8_t { compute, communication, memory };

struct DeviceWork {
  Nanoseconds begin = 0;
  RowIndex row = 0;
  WorkKind kind{};
};

/// A step on a device runs from when both the host and the work before have reached it.
std::vector<StepBreakdown> steps_on_device(const DispatchTable& table, const StepMarks& marks,
                                           std::span<const DeviceWork> work, TimeSpan whole) {
  const auto steps = marks.steps_of(table[work.front().row].lane);
  std::map<std::size_t, StepBreakdown> used;
  for (std::size_t i = 0; i < work.size() && !steps.empty(); ++i) {
    const Dispatch& row = table[work[i].row];
    const auto step = marks.step_of(row);
    if (!step) continue;
    const auto [entry, is_new] = used.try_emplace(*step);
    if (is_new) entry->second = {table.names[steps[*step].name], {{row.begin, row.end}}, work[i].row};
    entry->second.parts.span = entry->second.parts.span.joined({row.begin, row.end});
  }
  std::vector<StepBreakdown> result;
  Nanoseconds work_end = whole.begin;
  for (auto& [position, step] : used) {
    const TimeSpan marked = steps[position].span;
    TimeSpan& span = step.parts.span;
    span.begin = std::min(span.begin, std::max(marked.begin, work_end));
    work_end = std::max(work_end, span.end);
    if (!result.empty()) {
      TimeSpan& before = result.back().parts.span;
      span.begin = std::max(span.begin, before.begin);
      before.end = std::min(before.end, span.begin);
    }
    span.end = std::clamp(marked.end, work_end, whole.end);
    result.push_back(std::move(step));
  }
  return result;
}

/// Goes once through a device's work in order of begin.
class DeviceSweep {
 public:
  DeviceSweep(const DispatchTable& table, DeviceBreakdown& device) : table_(table), device_(device) {
    covered_to_.fill(device.parts.span.begin);
    communication_to_ = device.parts.span.begin;
  }

  void add(const DeviceWork& work) {
    static constexpr std::array shares{&TimeParts::compute_ns, &TimeParts::communication_ns,
                                       &TimeParts::memory_ns};
    const Nanoseconds end = table_[work.row].end;
    if (work.begin > covered_to_.back()) add_gap({table_, {covered_to_.back(), work.begin}, work.row});
    // Until finish(), each share also holds the time of those before it.
    for (std::size_t kind = index_of(work.kind); kind < shares.size(); ++kind)
      cover(covered_to_[kind], {work.begin, end}, shares[kind]);
    if (work.kind == WorkKind::communication)
      cover(communication_to_, {work.begin, end}, &TimeParts::hidden_communication_ns);
  }

  void finish() {
    const auto separate = [](TimeParts& parts) {
      parts.memory_ns -= parts.communication_ns;
      parts.communication_ns -= parts.compute_ns;
      parts.hidden_communication_ns -= parts.communication_ns;
    };
    separate(device_.parts);
    for (StepBreakdown& step : device_.steps) separate(step.parts);
  }

 private:
  void cover(Nanoseconds& covered_to, TimeSpan work, Nanoseconds TimeParts::*share) {
    if (work.end > covered_to)
      count({std::max(work.begin, std::exchange(covered_to, work.end)), work.end}, share);
  }

  void count(TimeSpan time, Nanoseconds TimeParts::*share) {
    device_.parts.*share += time.length();
    auto& steps = device_.steps;
    auto step = std::ranges::partition_point(
        steps, [&](const StepBreakdown& some) { return some.parts.span.end <= time.begin; });
    for (; step != steps.end() && step->parts.span.begin < time.end; ++step)
      step->parts.*share +=
          std::min(time.end, step->parts.span.end) - std::max(time.begin, step->parts.span.begin);
  }

  void add_gap(IdleGap gap) {
    constexpr std::size_t most_listed = 5;
    if (gap.cause != GapCause::unknown) {
      const Nanoseconds launch = gap.span.begin + gap.late_ns;
      count({gap.span.begin, launch}, &TimeParts::host_late_ns);
      count({launch, gap.span.end}, &TimeParts::queued_ns);
    }
    auto& longest = device_.longest_gaps;
    const auto place = std::ranges::find_if(
        longest, [&](const IdleGap& other) { return other.span.length() < gap.span.length(); });
    if (place == longest.end() && longest.size() == most_listed) return;
    longest.insert(place, std::move(gap));
    if (longest.size() > most_listed) longest.pop_back();
  }

  const DispatchTable& table_;
  DeviceBreakdown& device_;
  /// By compute, by that and communication, and by any work.
  std::array<Nanoseconds, 3> covered_to_{};
  Nanoseconds communication_to_ = 0;
};

}  // namespace

std::optional<double> TimeParts::overlap() const {
  const Nanoseconds all = communication_ns + hidden_communication_ns;
  return all > 0 ? std::optional(static_cast<double>(hidden_communication_ns) / static_cast<double>(all))
                 : std::nullopt;
}

bool is_communication_kernel(std::string_view name) {
  static constexpr auto words =
      std::to_array<std::string_view>({"nccl", "rccl", "msccl", "nvshmem", "crossdevicereduce", "allreduce",
                                       "allgather", "reducescatter", "alltoall"});
  std::string plain = to_lower(kernel_template_name(name));
  std::erase(plain, '_');
  return std::ranges::any_of(words, [&](std::string_view word) {
    // Four letters could be part of any word.
    return word.ends_with("ccl") ? plain.starts_with(word) : plain.find(word) != std::string::npos;
  });
}

bool is_sweep(const Dataset& data) {
  if (data.dispatches.empty()) return false;
  const MeasurementId owner = data.dispatches[0].measurement;
  return owner != MeasurementId::none && data.measurements[index_of(owner)].kind == RowKind::benchmark;
}

Breakdown break_down(const Dataset& data, const std::stop_token& stop) {
  const DispatchTable& table = data.dispatches;
  std::vector<bool> communicates;
  communicates.reserve(table.names.size());
  for (const std::string& name : table.names.values()) communicates.push_back(is_communication_kernel(name));
  std::map<std::string, std::vector<DeviceWork>, decltype(&is_device_before)> devices(&is_device_before);
  std::vector<std::vector<DeviceWork>*> work_of_lane;
  for (const Lane& lane : table.lanes.values()) work_of_lane.push_back(&devices[lane.device]);

  Breakdown breakdown{.zero = max_time};
  RowIndex position = 0;
  table.for_each([&](const Dispatch& row) {
    breakdown.zero = std::min(breakdown.zero, row.begin);
    const Activity activity = table.activity(row);
    const WorkKind kind = activity == Activity::copy || activity == Activity::memset ? WorkKind::memory
                          : communicates[index_of(row.name)]                         ? WorkKind::communication
                                                                                     : WorkKind::compute;
    if (activity != Activity::range) work_of_lane[index_of(row.lane)]->push_back({row.begin, position, kind});
    ++position;
  });

  const StepMarks marks(table);
  std::vector<DeviceCollectives> collectives;
  for (auto& [name, work] : devices) {
    if (stop.stop_requested()) throw Cancelled();
    if (work.empty()) continue;
    std::ranges::stable_sort(work, {}, &DeviceWork::begin);
    TimeSpan span{work.front().begin, work.front().begin};
    collectives.push_back({name});
    for (const DeviceWork& one : work) {
      const Dispatch& row = table[one.row];
      span.end = std::max(span.end, row.end);
      if (one.kind == WorkKind::communication)
        collectives.back().durations[row.name].push_back(row.duration());
    }
    breakdown.devices.push_back(
        {name, {span}, steps_on_device(table, marks, work, span), {}, work.front().row});
    DeviceSweep sweep(table, breakdown.devices.back());
    for (const DeviceWork& one : work) sweep.add(one);
    sweep.finish();
  }

  std::vector<IdleGap> gaps;
  for (const DeviceBreakdown& device : breakdown.devices)
    gaps.insert(gaps.end(), device.longest_gaps.begin(), device.longest_gaps.end());
  find_host_work(data, gaps);
  auto explained = gaps.begin();
  for (DeviceBreakdown& device : breakdown.devices) {
    for (IdleGap& gap : device.longest_gaps) gap = std::move(*explained++);
  }
  // The two sides of a comparison are separate jobs.
  if (data.builds.size() < 2) breakdown.straggler = find_straggler(collectives);
  return breakdown;
}

}  // namespace ks
