#include "engine/analysis/throughput/template_sweep.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "engine/analysis/kernels/kernel_name.h"
#include "engine/analysis/kernels/signature.h"
#include "engine/base/statistics.h"
#include "engine/base/text.h"

namespace ks {
namespace {

struct TemplateInstance {
  NameId name;
  std::string full_name;
  std::vector<std::string> arguments;
};

struct MixbenchType {
  std::string_view spelling;
  std::string_view name;
  int bytes;
  int lanes;
};

constexpr std::array<MixbenchType, 7> mixbench_types{{
    {"float", "float", 4, 1},
    {"double", "double", 8, 1},
    {"int", "int", 4, 1},
    {"__half2", "half2", 4, 2},
    {"float2", "float2", 8, 2},
    {"HIP_vector_type<float, 2u>", "float2", 8, 2},
    {"HIP_vector_type<float, 2>", "float2", 8, 2},
}};

std::string plain_template_argument(std::string_view text) {
  std::string_view number = text.starts_with('(') ? text.substr(text.rfind(')') + 1) : text;
  number = number.substr(0, number.find_last_not_of("uUlL") + 1);
  return std::string(parse_integer(number) ? number : text);
}

/// A sweep varies one number while the other arguments stay. A library's many tuned instances do not.
bool is_template_sweep(const std::vector<TemplateInstance>& instances) {
  constexpr std::size_t least_steps = 5;
  if (instances.size() < least_steps) return false;
  std::map<std::vector<std::string>, std::size_t> steps;
  for (const TemplateInstance& instance : instances) {
    for (std::size_t i = 0; i < instance.arguments.size(); ++i) {
      if (!parse_integer(instance.arguments[i])) continue;
      std::vector<std::string> others = instance.arguments;
      others[i].clear();
      if (++steps[others] == least_steps) return true;
    }
  }
  return false;
}

bool has_mixbench_arguments(const std::vector<std::string>& arguments) {
  return arguments.size() == 4 && std::all_of(arguments.begin() + 1, arguments.end(),
                                              [](const auto& a) { return parse_integer(a).has_value(); });
}

/// Returns false for mixbench's warm-up, which runs on `short`.
bool describe_mixbench(const std::vector<std::string>& arguments, const Launch& launch, Reading& reading) {
  if (arguments[0] == "short") return false;
  const auto* type = std::ranges::find(mixbench_types, arguments[0], &MixbenchType::spelling);
  const bool is_known = type != mixbench_types.end();
  reading.axes = {{"T", is_known ? std::string(type->name) : arguments[0]},
                  {"Block", arguments[1]},
                  {"Granularity", arguments[2]},
                  {"N", arguments[3]}};
  const auto number = [&](std::size_t i) { return parse_real(arguments[i]).value_or(0); };
  const double elements_per_s = launch.grid[0] * number(1) * number(2) / reading.time_s.value_or(1);
  if (!is_known || elements_per_s <= 0) return true;
  reading.metrics.set(item_rate_metric, elements_per_s);
  reading.metrics.set(bandwidth_metric, elements_per_s * type->bytes);
  reading.metrics.set(flop_rate_metric, elements_per_s * (2 * number(3) + 1) * type->lanes);
  return true;
}

std::map<std::string, std::vector<TemplateInstance>> find_template_sweeps(const DispatchTable& table) {
  std::map<std::string, std::vector<TemplateInstance>> sweeps;
  for (std::size_t i = 0; i < table.names.size(); ++i) {
    const auto id = static_cast<NameId>(i);
    std::string name = full_kernel_name(table.names[id]);
    auto arguments = template_arguments(name);
    if (arguments.empty()) continue;
    auto& instances = sweeps[kernel_template_name(name)];
    instances.push_back({id, std::move(name), std::move(arguments)});
  }
  std::erase_if(sweeps, [](const auto& entry) {
    const bool is_mixbench =
        entry.first == mixbench_kernel && has_mixbench_arguments(entry.second.front().arguments);
    return !is_mixbench && !is_template_sweep(entry.second);
  });
  return sweeps;
}

struct KernelRuns {
  std::size_t first_row = 0;
  std::vector<double> durations_s;
};
/// By name, device, and the grid's size.
using KernelRunsKey = std::tuple<NameId, std::string_view, std::uint32_t>;

std::map<KernelRunsKey, KernelRuns> collect_kernel_runs(const DispatchTable& table,
                                                        const std::vector<bool>& is_wanted) {
  std::map<KernelRunsKey, KernelRuns> runs;
  std::size_t row_number = 0;
  table.for_each([&](const Dispatch& row) {
    const std::size_t number = row_number++;
    if (!is_wanted[index_of(row.name)] || row.measurement != MeasurementId::none) return;
    if (table.activity(row) != Activity::kernel) return;
    const std::uint32_t grid = row.launch == LaunchId::none ? 0 : table.launches[row.launch].grid[0];
    const auto entry =
        runs.try_emplace({row.name, table.lanes[row.lane].device, grid}, KernelRuns{number}).first;
    entry->second.durations_s.push_back(static_cast<double>(row.duration()) * 1e-9);
  });
  return runs;
}

}  // namespace

std::vector<std::string> template_arguments(std::string_view kernel_name) {
  const NamePart function = parse_signature(kernel_name);
  // Each argument becomes an axis, and finding a sweep takes time that is square in their number.
  constexpr std::size_t most_arguments = 64;
  if (function.is_cut_off || function.arguments.size() > most_arguments) return {};
  std::vector<std::string> arguments(function.arguments.size());
  std::ranges::transform(function.arguments, arguments.begin(), plain_template_argument);
  return arguments;
}

std::vector<Reading> template_sweep_readings(const Dataset& data) {
  const DispatchTable& table = data.dispatches;
  const auto sweeps = find_template_sweeps(table);
  if (sweeps.empty()) return {};
  std::vector<bool> is_wanted(table.names.size());
  std::map<NameId, std::pair<std::string_view, const TemplateInstance*>> instances;
  for (const auto& [name, members] : sweeps) {
    for (const TemplateInstance& instance : members) {
      is_wanted[index_of(instance.name)] = true;
      instances[instance.name] = {name, &instance};
    }
  }
  std::vector<Reading> readings;
  for (auto& [key, runs] : collect_kernel_runs(table, is_wanted)) {
    const auto [benchmark, instance] = instances[std::get<NameId>(key)];
    Reading reading{{.benchmark = std::string(benchmark),
                     .device = std::string(std::get<std::string_view>(key)),
                     .note = instance->full_name,
                     .time_s = median(std::move(runs.durations_s))},
                    {.dispatch = runs.first_row}};
    if (!has_good_time(reading)) continue;
    if (benchmark == mixbench_kernel && has_mixbench_arguments(instance->arguments)) {
      const LaunchId launch = table[runs.first_row].launch;
      if (!describe_mixbench(instance->arguments,
                             launch == LaunchId::none ? Launch{} : table.launches[launch], reading))
        continue;
    } else {
      for (std::size_t i = 0; i < instance->arguments.size(); ++i)
        reading.axes.set(fmt::format("Arg{}", i + 1), instance->arguments[i]);
    }
    readings.push_back(std::move(reading));
  }
  return readings;
}

}  // namespace ks
