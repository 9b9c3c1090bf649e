#include "engine/analysis/selection/facets.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <set>

#include "engine/analysis/tables/wording.h"
#include "engine/base/error.h"
#include "engine/base/escape.h"
#include "engine/base/text.h"

namespace ks {
namespace {

Facet collect_facet(const MeasurementRefs& measurements, std::string_view name) {
  Facet facet{std::string(name)};
  std::set<std::string_view> seen;
  for (const Measurement* measurement : measurements) {
    const auto value = facet_value(*measurement, name);
    if (value && seen.insert(*value).second) facet.values.emplace_back(*value);
  }
  facet.is_numeric =
      std::ranges::all_of(facet.values, [](const auto& v) { return parse_real(v).has_value(); });
  if (name == side_facet) {
    std::ranges::sort(facet.values, std::greater());
  } else if (name != benchmark_facet && name != device_facet && name != file_facet) {
    std::ranges::sort(facet.values, axis_value_less);
  }
  return facet;
}

}  // namespace

MeasurementRefs refs_to(const std::vector<Measurement>& measurements) {
  MeasurementRefs refs;
  refs.reserve(measurements.size());
  for (const Measurement& measurement : measurements) refs.push_back(&measurement);
  return refs;
}

std::optional<std::string_view> facet_value(const Measurement& measurement, std::string_view name) {
  if (const auto value = measurement.axes.find(name)) return value;
  if (name == benchmark_facet) return measurement.benchmark;
  if (name == device_facet)
    return measurement.device.empty() ? "unnamed device" : std::string_view(measurement.device);
  if (name == side_facet && !measurement.build.empty()) return measurement.build.text;
  return std::nullopt;
}

std::vector<Facet> facets_of(const MeasurementRefs& measurements) {
  std::vector<Facet> facets;
  std::set<std::string_view> seen;
  for (const Measurement* measurement : measurements) {
    for (const AxisValue& axis : measurement->axes) {
      if (seen.insert(axis.name).second) facets.push_back(collect_facet(measurements, axis.name));
    }
  }
  for (const std::string_view name : {benchmark_facet, device_facet, side_facet}) {
    if (seen.contains(name)) continue;
    Facet facet = collect_facet(measurements, name);
    if (facet.varies()) facets.push_back(std::move(facet));
  }
  return facets;
}

const Facet* find_facet(std::span<const Facet> facets, std::string_view name) {
  const auto found = std::ranges::find(facets, name, &Facet::name);
  return found == facets.end() ? nullptr : &*found;
}

std::vector<std::string> facet_names(std::span<const Facet> facets) {
  std::vector<std::string> names;
  for (const Facet& facet : facets) names.push_back(facet.name);
  return names;
}

std::string match_choice(std::string_view what, std::string_view wanted,
                         const std::vector<std::string>& choices) {
  // "n" and "N" may both be axes.
  if (std::ranges::find(choices, wanted) != choices.end()) return std::string(wanted);
  for (const std::string& choice : choices) {
    if (equals_ignoring_case(choice, wanted)) return choice;
  }
  const std::string valid = choices.empty() ? "it has none" : "it has " + list_in_words(choices, 40);
  throw Error(ErrorKind::bad_input,
              printable(fmt::format("the data has no {} '{}'; {}", what, wanted, valid)));
}

bool has_good_time(const Measurement& measurement) {
  const double time_s = measurement.time_s.value_or(0);
  return measurement.outcome == Outcome::measured && measurement.verified != false && time_s > 0 &&
         std::isfinite(time_s);
}

std::string display_size(std::string_view value) {
  const auto number = parse_integer(value);
  if (number && *number > (1 << 30)) {
    const auto size = static_cast<std::uint64_t>(*number);
    const std::uint64_t power = std::bit_floor(size);
    if (size > power && size - power <= power / 64) {
      return fmt::format("2^{}+{}", std::countr_zero(power),
                         display_axis_value(std::to_string(size - power)));
    }
  }
  return display_axis_value(value);
}

std::string on_devices(const MeasurementRefs& measurements) {
  std::map<std::string_view, bool> is_host;
  for (const Measurement* measurement : measurements)
    is_host[measurement->device] = measurement->backend == BackendKind::host;
  if (is_host.size() > 2) return fmt::format(" on {} devices", is_host.size());
  std::vector<std::string> names;
  for (const auto& [name, on_host] : is_host) {
    if (on_host && !contains_ignoring_case(name, "CPU")) {
      names.push_back(name.empty() ? "the CPU" : fmt::format("the CPU ({})", name));
    } else if (!name.empty()) {
      names.emplace_back(name);
    }
  }
  if (names.empty()) return {};
  if (names.size() < is_host.size()) names.emplace_back("an unnamed device");
  return " on " + list_in_words(names);
}

std::string describe_configuration(const Measurement& measurement) {
  std::string text(trim(measurement.benchmark + " " + measurement.axes.label()));
  std::vector<std::string> where;
  if (!measurement.build.empty()) where.emplace_back(display_label(measurement.build));
  if (!measurement.device.empty()) where.push_back(measurement.device);
  return where.empty() ? text : text + "\n" + join(where, ", ");
}

}  // namespace ks
