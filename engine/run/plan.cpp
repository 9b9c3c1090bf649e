#include "engine/run/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/run/axis_option.h"

namespace ks {
namespace {

constexpr std::size_t max_configurations = 1'000'000;

std::vector<WorkloadSpec> find_workloads(const RunRequest& request) {
  if (request.workloads.empty())
    throw Error(ErrorKind::bad_input, "no workload was chosen; `kernelscope list` shows them");
  std::vector<WorkloadSpec> workloads;
  for (const std::string& name : request.workloads) {
    WorkloadSpec workload = find_workload(name);
    const auto twin = std::ranges::find(workloads, workload.name, &WorkloadSpec::name);
    if (twin == workloads.end()) {
      workloads.push_back(std::move(workload));
    } else if (twin->source != workload.source) {
      throw Error(
          ErrorKind::bad_input,
          fmt::format("two workloads are named {}; rename one file, or compare them with --ref and --cmp",
                      workload.name));
    }
  }
  return workloads;
}

/// Sets the values of this axis in each workload that has it. One that takes none of them is left with none.
void apply_option(const AxisOption& option, std::vector<WorkloadSpec>& workloads,
                  std::set<const AxisSpec*>& chosen, std::vector<WorkloadSpec>& narrowed) {
  std::set<std::string> axis_names;
  std::set<std::string> unused(option.values.begin(), option.values.end());
  std::set<std::string> offers;
  for (std::size_t w = 0; w < workloads.size(); ++w) {
    for (std::size_t a = 0; a < workloads[w].axes.size(); ++a) {
      const AxisSpec& axis = workloads[w].axes[a];
      axis_names.insert(axis.name);
      if (!equals_ignoring_case(axis.name, option.name)) continue;
      offers.insert(describe_axis_values(axis));
      auto& values = narrowed[w].axes[a].values;
      if (chosen.insert(&axis).second) values.clear();
      std::set<std::string> seen(values.begin(), values.end());
      for (const std::string& text : option.values) {
        const auto value = parse_axis_value(axis, text);
        if (!value) continue;
        unused.erase(text);
        if (seen.insert(*value).second) values.push_back(*value);
      }
    }
  }
  if (offers.empty()) {
    throw Error(ErrorKind::bad_input, fmt::format("there is no axis '{}'. The axes are: {}", option.name,
                                                  fmt::join(axis_names, ", ")));
  }
  if (!unused.empty()) {
    throw Error(ErrorKind::bad_input, fmt::format("{} cannot be '{}'. It takes: {}", option.name,
                                                  *unused.begin(), fmt::join(offers, "; or ")));
  }
}

/// The workloads, with AxisSpec::values set to what this run sweeps.
std::vector<WorkloadSpec> chosen_workloads(const RunRequest& request) {
  auto workloads = find_workloads(request);
  auto narrowed = workloads;
  for (WorkloadSpec& workload : narrowed) {
    for (AxisSpec& axis : workload.axes) {
      if (request.backend == "host") axis.values = axis.host_values;
    }
  }
  std::set<const AxisSpec*> chosen;
  for (const std::string& text : request.axes)
    apply_option(parse_axis_option(text), workloads, chosen, narrowed);

  double total = 0;
  for (const WorkloadSpec& workload : narrowed) {
    double count = 1;
    for (const AxisSpec& axis : workload.axes) count *= static_cast<double>(axis.values.size());
    total += count;
  }
  if (total > max_configurations) {
    throw Error(ErrorKind::bad_input, fmt::format("that is {:.0f} configurations, and a run takes {} at most",
                                                  total, format_count(max_configurations)));
  }
  return narrowed;
}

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
  protocol::Build build;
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
  const auto sides = request.is_comparison() ? std::vector{Side::ref, Side::cmp} : std::vector{Side::none};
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
    for (const Side side : sides) task.candidates.push_back({variant, side, axes});
  }

  protocol::Build common{.name = workload.name};
  if (!workload.is_builtin) {
    common.source_path = workload.source;
    common.source_text = read_file(workload.source);
  }
  if (const auto flags = workload.flags.find(request.backend); flags != workload.flags.end())
    common.flags = flags->second;
  for (std::size_t i = 0; i < units.size(); ++i) {
    common.variants = std::move(units[i].build.variants);
    units[i].build = common;
    units[i].position = static_cast<double>(i) / static_cast<double>(units.size());
  }
  return units;
}

}  // namespace

std::size_t Plan::measurement_count() const {
  std::size_t count = 0;
  for (const protocol::Measure& task : tasks) count += task.candidates.size();
  return count;
}

void validate(const RunRequest& request) {
  const auto& backend = request.backend;
  if (backend != "auto" && backend != "cuda" && backend != "hip" && backend != "host") {
    throw Error(ErrorKind::bad_input,
                fmt::format("unknown back end '{}'; choose auto, cuda, hip or host", backend));
  }
  if (request.only_changed && !request.is_comparison())
    throw Error(ErrorKind::bad_input, "--only-changed needs --ref or --cmp");
  if (!(request.max_time_s.value_or(1) > 0 && request.timeout_s > 0)) {
    throw Error(ErrorKind::bad_input, "--max-time and --timeout must be more than 0 seconds");
  }
  chosen_workloads(request);
}

Plan make_plan(const RunRequest& request) {
  Plan plan;
  std::vector<PlannedUnit> units;
  for (const WorkloadSpec& workload : chosen_workloads(request)) {
    if (std::ranges::count(workload.backends, request.backend) == 0) {
      throw Error(ErrorKind::unavailable, fmt::format("{} has no {} version; it runs on {}", workload.name,
                                                      request.backend, join(workload.backends, ", ")));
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
    for (protocol::Measure& task : unit.tasks)
      plan.tasks.emplace_back(std::move(task)).unit = unit.build.unit;
    plan.units.push_back(std::move(unit.build));
  }
  return plan;
}

std::vector<std::vector<std::string>> sides_of(const RunRequest& request) {
  if (!request.is_comparison()) return {{}};
  std::vector sides{request.ref, request.cmp};
  // "Against main" means the work tree against main.
  for (std::size_t i = 0; i < 2; ++i) {
    const bool other_is_revision =
        std::ranges::any_of(sides[1 - i], [](const auto& part) { return part.starts_with("git:"); });
    if (sides[i].empty() && other_is_revision) sides[i] = {"git:"};
  }
  return sides;
}

std::string unit_label(const protocol::Build& unit) {
  const std::string& arguments = unit.variants.front();
  return arguments.empty() ? unit.name : fmt::format("{}<{}>", unit.name, arguments);
}

std::string configuration_key(std::string_view benchmark, Side side, const Axes& axes) {
  return fmt::format("{}\n{}\n{}", benchmark, to_string(side), axes.key());
}

}  // namespace ks
