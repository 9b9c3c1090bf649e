#include "engine/plan/chosen_workloads.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/catalog/axis_option.h"
#include "engine/catalog/catalog.h"

namespace ks {
namespace {

/// Some workload must have the axis, and each value must suit it in at least one.
void check_axis_option(const AxisOption& option, const std::vector<WorkloadSpec>& workloads) {
  std::set<std::string> axis_names;
  std::set<std::string> offers;
  std::set<std::string> unused(option.values.begin(), option.values.end());
  for (const WorkloadSpec& workload : workloads) {
    for (const AxisSpec& axis : workload.axes) {
      axis_names.insert(axis.name);
      if (!equals_ignoring_case(axis.name, option.name)) continue;
      offers.insert(describe_axis_values(axis));
      std::erase_if(unused,
                    [&](const std::string& text) { return parse_axis_value(axis, text).has_value(); });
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

std::vector<std::string> swept_values(const AxisSpec& axis, const std::vector<AxisOption>& options,
                                      std::optional<BackendKind> backend) {
  const auto is_for_axis = [&](const AxisOption& option) {
    return equals_ignoring_case(option.name, axis.name);
  };
  if (std::ranges::none_of(options, is_for_axis))
    return backend == BackendKind::host ? axis.host_values : axis.values;
  std::vector<std::string> values;
  std::set<std::string> seen;
  for (const AxisOption& option : options) {
    if (!is_for_axis(option)) continue;
    for (const std::string& text : option.values) {
      const auto value = parse_axis_value(axis, text);
      if (value && seen.insert(*value).second) values.push_back(*value);
    }
  }
  return values;
}

void check_sweep_size(const std::vector<WorkloadSpec>& workloads) {
  constexpr std::size_t max_configurations = 1'000'000;
  double total = 0;
  for (const WorkloadSpec& workload : workloads) {
    double count = 1;
    for (const AxisSpec& axis : workload.axes) count *= static_cast<double>(axis.values.size());
    total += count;
  }
  if (total > max_configurations) {
    throw Error(ErrorKind::bad_input, fmt::format("that is {:.0f} configurations, and a run takes {} at most",
                                                  total, format_count(max_configurations)));
  }
}

}  // namespace

std::vector<WorkloadSource> find_workloads(const RunRequest& request) {
  if (request.workloads.empty())
    throw Error(ErrorKind::bad_input, "no workload was chosen; `kernelscope list` shows them");
  std::vector<WorkloadSource> workloads;
  std::vector<WorkloadSource> named;
  for (const std::string& name : request.workloads)
    std::ranges::move(find_workloads_at(name), std::back_inserter(named));
  for (WorkloadSource& workload : named) {
    const auto twin = std::ranges::find(workloads, workload.name, &WorkloadSource::name);
    if (twin == workloads.end()) {
      workloads.push_back(std::move(workload));
    } else if (twin->path != workload.path) {
      throw Error(
          ErrorKind::bad_input,
          fmt::format("two workloads are named {}; rename one file, or compare them with --ref and --cmp",
                      workload.name));
    }
  }
  return workloads;
}

std::vector<WorkloadSpec> narrow_axes(const RunRequest& request, std::vector<WorkloadSpec> workloads) {
  std::vector<AxisOption> options;
  options.reserve(request.axes.size());
  for (const std::string& text : request.axes)
    check_axis_option(options.emplace_back(parse_axis_option(text)), workloads);
  for (WorkloadSpec& workload : workloads) {
    for (AxisSpec& axis : workload.axes) axis.values = swept_values(axis, options, request.backend);
  }
  check_sweep_size(workloads);
  return workloads;
}

}  // namespace ks
