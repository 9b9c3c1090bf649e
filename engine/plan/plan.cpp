#include "engine/plan/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/base/text.h"
#include "engine/catalog/catalog.h"
#include "engine/plan/chosen_workloads.h"

namespace ks {
namespace {

/// The last axis changes fastest.
std::vector<Axes> all_configurations(const WorkloadSpec& workload) {
  std::vector<Axes> configurations(1);
  for (const AxisSpec& axis : workload.axes) {
    std::vector<Axes> longer;
    for (const Axes& start : configurations) {
      for (const std::string& value : axis.values) longer.emplace_back(start).set(axis.name, value);
    }
    configurations = std::move(longer);
  }
  return configurations;
}

struct PlannedUnit {
  protocol::Compile build;
  std::vector<protocol::Measure> tasks;
  /// How far through its workload it lies, from 0 to 1.
  double position = 0;
};

template <class Item>
Item& entry_for(const std::string& key, std::map<std::string, std::size_t>& positions,
                std::vector<Item>& items) {
  const auto [position, is_new] = positions.try_emplace(key, items.size());
  return is_new ? items.emplace_back() : items[position->second];
}

std::vector<PlannedUnit> plan_workload(const WorkloadSpec& workload, const RunRequest& request) {
  const auto builds = builds_of(request);
  std::vector<PlannedUnit> units;
  std::map<std::string, std::size_t> unit_positions;
  std::map<std::string, std::size_t> task_positions;
  for (Axes& axes : all_configurations(workload)) {
    std::vector<std::string> arguments;
    std::string unit_key;
    for (const AxisSpec& axis : workload.axes) {
      const std::string value(axes.find(axis.name).value_or(""));
      axes.set(axis.name, canonical_axis_value(value));
      if (!axis.is_template_argument()) continue;
      arguments.push_back(value);
      if (axis.name != workload.interleaved_axis) unit_key += value + " ";
    }
    PlannedUnit& unit = entry_for(unit_key, unit_positions, units);
    auto& variants = unit.build.variants;
    const auto variant =
        static_cast<std::uint32_t>(std::ranges::find(variants, join(arguments, ", ")) - variants.begin());
    if (variant == variants.size()) variants.push_back(join(arguments, ", "));
    auto& task = entry_for(axes.without(workload.interleaved_axis).key(), task_positions, unit.tasks);
    for (const BuildSpec& build : builds) task.candidates.push_back({variant, build.label, axes});
  }

  for (std::size_t i = 0; i < units.size(); ++i) {
    units[i].build.workload = workload.name;
    units[i].position = static_cast<double>(i) / static_cast<double>(units.size());
  }
  return units;
}

void require(bool holds, const std::string& rule) {
  if (!holds) throw Error(ErrorKind::bad_input, rule);
}

void validate_mode(const RunRequest& request) {
  require(request.builds.size() <= most_builds, fmt::format("a run takes at most {} builds", most_builds));
  if (request.mode == RunMode::once) return;
  require(!request.runs_programs(),
          "ready programs are compared two at a time and once, with --ref and --cmp");
  if (request.mode == RunMode::ranking) {
    require(request.is_comparison(),
            "a ranking needs two builds or more; name another, or give a macro a range");
    require(!request.only_changed, "a ranking needs every build's time, so leave --only-changed out");
    return;
  }
  require(request.via.size() <= 1 && request.devices.size() <= 1,
          "a watch or a bisection measures on one device");
  if (request.mode == RunMode::watch) {
    require(request.via.empty() || request.is_comparison(), "--watch behind --via needs a --ref");
    require(!request.is_comparison() || request.builds.back().revision.value_or("").empty(),
            "Cmp is a revision, which no save can change; give the revision to --ref");
    return;
  }
  require(!request.good.empty() && !request.bad.empty(), "a bisection needs a good and a bad revision");
  require(!request.only_changed, "a bisection needs every commit's time, so leave --only-changed out");
  require(request.builds.empty(), "a bisection's builds are its commits, so leave Ref and Cmp out");
}

void validate_programs(const RunRequest& request) {
  for (const BuildSpec& build : request.builds) {
    require(!build.command.empty(),
            "a ready program is compared with another: give exec: to both sides, or add --aa");
    require(build.parts().size() == 1, "a side with exec: can have no other part");
  }
  require(request.workloads.empty(), "ready programs bring their own benchmarks, so leave the workloads out");
  require(request.via.size() <= 1 && request.devices.empty(),
          "ready programs run on one machine, and choose their own device");
  require(!request.only_changed && !request.hot && request.library.empty() &&
              request.include_folders.empty() && request.architecture.empty(),
          "--only-changed, --hot, --cccl, -I and --arch do not apply to ready programs");
}

}  // namespace

std::size_t Plan::measurement_count() const {
  std::size_t count = 0;
  for (const protocol::Measure& task : tasks) count += task.candidates.size();
  return count;
}

bool can_plan_here(const RunRequest& request) {
  return !request.runs_programs() &&
         std::ranges::all_of(find_workloads(request), [](const WorkloadSource& source) {
           return source.kind == WorkloadKind::module;
         });
}

std::vector<WorkloadSpec> describe_here(const RunRequest& request) {
  std::vector<WorkloadSpec> workloads;
  for (const WorkloadSource& source : find_workloads(request)) workloads.push_back(describe_workload(source));
  return workloads;
}

void validate(const RunRequest& request) {
  if (request.only_changed && !request.is_comparison())
    throw Error(ErrorKind::bad_input, "--only-changed needs --ref or --cmp");
  if (!(request.max_time_s.value_or(1) > 0 && request.timeout_s > 0)) {
    throw Error(ErrorKind::bad_input, "--max-time and --timeout must be more than 0 seconds");
  }
  validate_mode(request);
  if (request.runs_programs()) validate_programs(request);
  if (can_plan_here(request)) narrow_axes(request, describe_here(request));
}

Plan make_plan(const RunRequest& request) {
  return make_plan(request, describe_here(request));
}

Plan make_plan(const RunRequest& request, std::vector<WorkloadSpec> workloads) {
  Plan plan;
  std::vector<PlannedUnit> units;
  for (const WorkloadSpec& workload : narrow_axes(request, std::move(workloads))) {
    if (std::ranges::count(workload.backends, request.backend) == 0) {
      throw Error(ErrorKind::unavailable,
                  fmt::format("{} has no {} version; it runs on {}", workload.name,
                              backend_name(request.backend), join(backend_names(workload.backends), ", ")));
    }
    auto own = plan_workload(workload, request);
    if (own.empty())
      plan.notices.push_back(workload.name +
                             " takes none of the values given for one of its axes, and is left out");
    std::ranges::move(own, std::back_inserter(units));
  }
  if (units.empty()) throw Error(ErrorKind::bad_input, "no workload takes all of these axis values");
  std::ranges::stable_sort(units, {}, &PlannedUnit::position);
  for (PlannedUnit& unit : units) {
    unit.build.unit = static_cast<std::uint32_t>(plan.units.size());
    for (protocol::Measure& task : unit.tasks) {
      task.unit = unit.build.unit;
      task.task = static_cast<std::uint32_t>(plan.tasks.size());
      plan.tasks.push_back(std::move(task));
    }
    plan.units.push_back(std::move(unit.build));
  }
  return plan;
}

std::vector<BuildSpec> builds_of(const RunRequest& request) {
  if (request.builds.empty()) return std::vector<BuildSpec>(1);
  auto builds = request.builds;
  const auto revised =
      std::ranges::find_if(request.builds, [](const BuildSpec& one) { return one.revision.has_value(); });
  for (BuildSpec& build : builds) {
    if (build.names_code() || revised == request.builds.end()) continue;
    build.revision = "";
    build.paths = revised->paths;
  }
  return builds;
}

BackendKind choose_backend(const RunRequest& request, const std::vector<WorkloadSource>& workloads,
                           const protocol::Devices& offer) {
  std::vector<BackendKind> allowed;
  for (const protocol::DeviceEntry& device : offer.devices) {
    if (request.backend.value_or(device.backend) == device.backend) allowed.push_back(device.backend);
  }
  if (allowed.empty()) {
    throw Error(ErrorKind::unavailable,
                offer.missing.empty() ? fmt::format("there is no {} device", backend_name(request.backend))
                                      : offer.reasons());
  }
  const auto suited = std::ranges::find_if(allowed, [&](BackendKind backend) {
    return std::ranges::all_of(workloads, [&](const WorkloadSource& source) {
      return std::ranges::count(source.backends, backend) > 0;
    });
  });
  // Planning then says which workload is at fault.
  return suited != allowed.end() ? *suited : allowed.front();
}

protocol::Open runner_settings(const RunRequest& request, std::vector<WorkloadSource> workloads) {
  // A verdict is worth waiting for. A CPU shared with a desktop seldom gets quiet enough to be.
  const auto builds = builds_of(request);
  const double usual_time_s = (request.is_comparison() ? 0.75 * static_cast<double>(builds.size()) : 0.2) /
                              (request.backend == BackendKind::host ? 2 : 1);
  return {.backend = request.backend.value_or(BackendKind::host),
          .workloads = std::move(workloads),
          .builds = builds,
          .baseline = builds.front().label,
          .comparisons = static_cast<std::uint32_t>(builds.size() - 1),
          .library = request.library,
          .include_folders = request.include_folders,
          .architecture = request.architecture,
          .margin = request.margin,
          .only_changed = request.only_changed,
          .hot = request.hot,
          .uses_counters = request.backend == BackendKind::cuda && request.counters != CounterUse::off,
          .source_lines = request.source_lines,
          .max_time_s = request.max_time_s.value_or(usual_time_s),
          .timeout_s = request.timeout_s,
          .seed = request.seed};
}

std::string unit_label(const protocol::Compile& unit) {
  const std::string& arguments = unit.variants.front();
  return arguments.empty() ? unit.workload : fmt::format("{}<{}>", unit.workload, arguments);
}

std::string configuration_key(std::string_view benchmark, const BuildLabel& build, const Axes& axes) {
  return fmt::format("{}\n{}\n{}", benchmark, build.text, axes.key());
}

}  // namespace ks
