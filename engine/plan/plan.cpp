#include "engine/plan/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/base/files.h"
#include "engine/base/text.h"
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

/// "Against main" means the work tree against main. So opposite a revision, a side that names no code of its
/// own takes the other's folders as they are now, and not the toolkit's headers.
std::vector<std::string> with_implied_work_tree(const std::vector<std::string>& side,
                                                const std::vector<std::string>& opposite) {
  const auto is_flags = [](const std::string& part) { return part.starts_with("flags:"); };
  const auto is_revision = [](const std::string& part) { return part.starts_with("git:"); };
  if (!std::ranges::all_of(side, is_flags) || std::ranges::none_of(opposite, is_revision)) return side;
  std::vector<std::string> parts;
  for (const std::string& part : opposite) {
    if (!is_flags(part)) parts.push_back(is_revision(part) ? "git:" : part);
  }
  parts.insert(parts.end(), side.begin(), side.end());
  return parts;
}

}  // namespace

std::size_t Plan::measurement_count() const {
  std::size_t count = 0;
  for (const protocol::Measure& task : tasks) count += task.candidates.size();
  return count;
}

void validate(const RunRequest& request) {
  if (request.backend != "auto" && std::ranges::count(all_backends, request.backend) == 0) {
    throw Error(ErrorKind::bad_input,
                fmt::format("unknown back end '{}'; choose auto, cuda, hip or host", request.backend));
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
  return {with_implied_work_tree(request.ref, request.cmp), with_implied_work_tree(request.cmp, request.ref)};
}

std::string unit_label(const protocol::Build& unit) {
  const std::string& arguments = unit.variants.front();
  return arguments.empty() ? unit.name : fmt::format("{}<{}>", unit.name, arguments);
}

std::string configuration_key(std::string_view benchmark, Side side, const Axes& axes) {
  return fmt::format("{}\n{}\n{}", benchmark, to_string(side), axes.key());
}

}  // namespace ks
