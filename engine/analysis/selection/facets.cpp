#include "engine/analysis/selection/facets.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "engine/analysis/selection/facet_builder.h"
#include "engine/analysis/tables/wording.h"
#include "engine/base/error.h"
#include "engine/base/escape.h"
#include "engine/base/text.h"

namespace ks {
namespace {

std::string_view name_of_build_facet(const MeasurementRefs& measurements) {
  const auto is_side = [](const Measurement* m) {
    return m->build.empty() || m->build == ref_label || m->build == cmp_label;
  };
  return std::ranges::all_of(measurements, is_side) ? side_facet : build_facet;
}

}  // namespace

std::string Facet::label(std::size_t position) const {
  return source == FacetSource::axis ? display_axis_value(values[position]) : values[position];
}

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
  if ((name == build_facet || name == side_facet) && !measurement.build.empty())
    return measurement.build.text;
  return std::nullopt;
}

std::vector<Facet> facets_of(const MeasurementRefs& measurements) {
  FacetBuilder builder(measurements.size());
  for (std::size_t i = 0; i < measurements.size(); ++i) {
    for (const auto& [name, value] : measurements[i]->axes) builder.set(name, FacetSource::axis, i, value);
  }
  const std::string_view build_name = name_of_build_facet(measurements);
  for (const std::string_view name : {benchmark_facet, device_facet, side_facet, build_facet}) {
    const FacetSource source = facet_source(name);
    if (source == FacetSource::build && name != build_name && !builder.has(name)) continue;
    for (std::size_t i = 0; i < measurements.size(); ++i) {
      if (const auto value = facet_value(*measurements[i], name)) builder.set(name, source, i, *value);
    }
  }
  return std::move(builder).finish();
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

std::optional<std::string> spell_facet(std::string_view wanted, const std::vector<std::string>& names) {
  const std::string name = canonical_axis_name(wanted);
  // "n" and "N" may both be axes.
  auto found = std::ranges::find(names, name);
  if (found == names.end())
    found = std::ranges::find_if(names,
                                 [&](const std::string& other) { return equals_ignoring_case(other, name); });
  if (found != names.end()) return *found;
  const FacetSource source = facet_source(name);
  for (const std::string_view other : {device_facet, side_facet, build_facet}) {
    if (facet_source(other) == source && std::ranges::count(names, other) > 0) return std::string(other);
  }
  return std::nullopt;
}

std::string match_facet(std::string_view wanted, const std::vector<std::string>& names) {
  return match_choice("axis", spell_facet(wanted, names).value_or(canonical_axis_name(wanted)), names);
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
