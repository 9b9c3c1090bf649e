#include "app/models/sweep_axes.h"

#include <algorithm>
#include <bit>

#include "engine/base/text.h"
#include "engine/model/axes.h"

namespace ks {
namespace {

void add_missing_values(std::vector<std::string>& values, const std::vector<std::string>& more) {
  for (const std::string& value : more) {
    if (std::ranges::find(values, value) == values.end()) values.push_back(value);
  }
}

void merge_axis(SweepAxis& merged, const AxisSpec& axis, bool is_host) {
  const auto& defaults = is_host ? axis.host_values : axis.values;
  merged.defaults_differ |= !merged.workloads.empty() && merged.defaults != defaults;
  add_missing_values(merged.defaults, defaults);
  add_missing_values(merged.offered, axis.values);
  add_missing_values(merged.offered, axis.host_values);
  if (axis.kind == AxisSpec::Kind::flag) add_missing_values(merged.offered, {"false", "true"});
  if (axis.kind != AxisSpec::Kind::choice) std::ranges::sort(merged.offered, axis_value_less);
}

}  // namespace

std::vector<SweepAxis> merge_axes(const std::vector<WorkloadSpec>& workloads, bool is_host) {
  std::vector<SweepAxis> axes;
  for (const WorkloadSpec& workload : workloads) {
    for (const AxisSpec& axis : workload.axes) {
      const auto known = std::ranges::find(axes, axis.name, &SweepAxis::name);
      SweepAxis& merged = known != axes.end() ? *known : axes.emplace_back(SweepAxis{.name = axis.name});
      merge_axis(merged, axis, is_host);
      merged.workloads.push_back(workload.name);
    }
  }
  for (SweepAxis& axis : axes) {
    if (axis.defaults_differ) std::ranges::sort(axis.defaults, axis_value_less);
  }
  return axes;
}

std::string axis_values_text(const std::vector<std::string>& values) {
  const auto power_of_two = [](const std::string& value) {
    const auto number = static_cast<std::uint64_t>(parse_integer(value).value_or(0));
    return number >= 1024 && std::has_single_bit(number) ? std::countr_zero(number) : 0;
  };
  // "16384, 2^16" would hide that the sizes form a series.
  const bool is_series = std::ranges::all_of(values, power_of_two);
  std::vector<std::string> shown;
  shown.reserve(values.size());
  for (const std::string& value : values) {
    shown.push_back(is_series ? "2^" + std::to_string(power_of_two(value)) : display_axis_value(value));
  }
  return join(shown, ", ");
}

std::vector<std::string> axis_values_in(std::string_view text) {
  std::vector<std::string> values;
  for (const std::string_view item : split(text, ',')) {
    if (!trim(item).empty()) values.push_back(canonical_axis_value(item));
  }
  return values;
}

}  // namespace ks
