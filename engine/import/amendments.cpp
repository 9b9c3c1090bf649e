#include "engine/import/amendments.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <span>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/import/benchmarks/quantities.h"
#include "engine/model/facet_names.h"

namespace ks {
namespace {

Axes facets_of(const Measurement& row) {
  Axes facets{{std::string(benchmark_facet), row.benchmark},
              {std::string(device_facet), row.device},
              {std::string(side_facet), row.build.text}};
  for (const auto& [name, value] : row.axes) facets.set(name, value);
  return facets;
}

[[noreturn]] void refuse_sides(std::string_view why, const std::vector<std::string>& offered) {
  const auto shown = std::span(offered).first(std::min<std::size_t>(offered.size(), 20));
  throw Error(ErrorKind::bad_input,
              fmt::format("cannot choose the sides: {}; there are: {}", why,
                          offered.empty() ? "none" : fmt::to_string(fmt::join(shown, "; "))));
}

/// A value may itself hold commas, so each is tried.
std::pair<std::string, std::string> find_two_values(std::string_view list,
                                                    const std::vector<std::string>& values) {
  const auto find = [&](std::string_view typed) {
    const auto exact = std::ranges::find(values, trim(typed));
    return exact != values.end() ? exact : std::ranges::find_if(values, [&](const std::string& value) {
      return equals_ignoring_case(value, canonical_axis_value(typed));
    });
  };
  for (auto comma = list.find(','); comma != std::string_view::npos; comma = list.find(',', comma + 1)) {
    const auto ref = find(list.substr(0, comma));
    const auto cmp = find(list.substr(comma + 1));
    if (ref != values.end() && cmp != values.end() && ref != cmp) return {*ref, *cmp};
  }
  refuse_sides(fmt::format("'{}' is not two different values", list), values);
}

std::string device_to_describe(const Dataset& data, const DeviceChoice& choice) {
  if (choice.present_name) return *choice.present_name;
  const bool has_unnamed = std::ranges::count(data.measurements, "", &Measurement::device) > 0;
  if (has_unnamed || data.devices.empty()) return {};
  if (data.find_device(choice.device.name) != nullptr) return choice.device.name;
  if (data.devices.size() == 1) return data.devices[0].name;
  std::vector<std::string> names(data.devices.size());
  std::ranges::transform(data.devices, names.begin(), &Device::name);
  throw Error(ErrorKind::bad_input,
              "there are several devices, so --device-name must be one of: " + join(names, "; "));
}

}  // namespace

std::map<std::string, std::vector<std::string>> side_candidates(const Dataset& data) {
  std::map<std::string, std::vector<std::string>> candidates;
  std::set<std::pair<std::string, std::string>> seen;
  for (const Measurement& row : data.measurements) {
    for (const auto& [name, value] : facets_of(row)) {
      if (!value.empty() && seen.emplace(name, value).second) candidates[name].push_back(value);
    }
  }
  std::erase_if(candidates, [](const auto& entry) { return entry.second.size() < 2; });
  return candidates;
}

void choose_sides(Dataset& data, std::string_view choice) {
  if (!data.run_request.empty())
    throw Error(ErrorKind::bad_input, "cannot choose the sides of a run; they are its builds");
  const auto candidates = side_candidates(data);
  const auto facet = std::ranges::find_if(candidates, [&](const auto& entry) {
    return equals_ignoring_case(choice.substr(0, entry.first.size() + 1), entry.first + "=");
  });
  if (facet == candidates.end()) {
    std::vector<std::string> names;
    names.reserve(candidates.size());
    for (const auto& [name, values] : candidates) names.push_back(name);
    refuse_sides(fmt::format("'{}' is not NAME=REF,CMP for a NAME that has several values", choice), names);
  }
  const std::string& name = facet->first;
  const auto [ref, cmp] = find_two_values(choice.substr(name.size() + 1), facet->second);
  if (name != side_facet && candidates.contains(std::string(side_facet)))
    throw Error(ErrorKind::bad_input, "cannot choose the sides: the results have sides already");

  for (Measurement& row : data.measurements) {
    const std::string value(facets_of(row).find(name).value_or(""));
    row.build = value == ref ? ref_label : (value == cmp ? cmp_label : BuildLabel());
    // A printed status speaks of the table's own sides, and only rounds of one run can be paired.
    row.reported.clear();
    row.rounds_s.clear();
    if (row.build.empty()) continue;
    if (name == benchmark_facet && !row.axes.find(name)) row.benchmark = fmt::format("{} → {}", ref, cmp);
    row.axes = row.axes.without(name);
  }
  const auto title = [&](const std::string& value) {
    const Build* build = name == side_facet ? data.find_build({value}) : nullptr;
    return build != nullptr && !build->name.empty() ? build->name : value;
  };
  data.builds = {{.label = ref_label, .name = title(ref)}, {.label = cmp_label, .name = title(cmp)}};
  data.baseline = {};
}

void describe_device(Dataset& data, const DeviceChoice& choice) {
  const std::string present = device_to_describe(data, choice);
  std::string name = choice.device.name.empty() ? present : choice.device.name;
  if (name.empty()) name = "Unnamed device";
  const Device* known = data.find_device(present);
  Device device = known != nullptr ? *known : Device();
  if (const Device* same_name = data.find_device(name)) device = *same_name;
  device.name = name;
  for (const auto peak : {&Device::peak_bytes_per_s, &Device::peak_flops_per_s}) {
    if (choice.device.*peak) device.*peak = choice.device.*peak;
  }
  std::erase_if(data.devices,
                [&](const Device& other) { return other.name == present || other.name == name; });
  data.devices.push_back(device);
  for (Measurement& row : data.measurements) {
    if (row.device != present && row.device != name) continue;
    row.device = name;
    const auto bandwidth = row[bandwidth_metric];
    if (bandwidth && device.peak_bytes_per_s && (choice.device.peak_bytes_per_s || !row[utilization_metric]))
      row.metrics.set(utilization_metric, *bandwidth / *device.peak_bytes_per_s);
  }
}

double parse_peak(std::string_view text, const Metric& metric) {
  const bool is_bandwidth = metric == bandwidth_metric;
  const auto quantity = parse_quantity(text);
  const auto unit = quantity ? benchmarks::parse_rate_unit(quantity->unit) : std::nullopt;
  const ColumnRole wanted = is_bandwidth ? ColumnRole::bandwidth : ColumnRole::flop_rate;
  if (!quantity || !unit || unit->role != wanted || quantity->number < 1e-9 || quantity->number > 1e24) {
    throw Error(ErrorKind::bad_input, fmt::format("'{}' is not a rate such as {}", text,
                                                  is_bandwidth ? "2039 GB/s" : "51 TFLOP/s"));
  }
  return quantity->number * unit->scale;
}

}  // namespace ks
