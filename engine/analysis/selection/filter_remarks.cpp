#include "engine/analysis/selection/filter_remarks.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>

#include "engine/analysis/compare/comparison.h"
#include "engine/analysis/kernels/kernel_name.h"
#include "engine/analysis/selection/dispatch_filter.h"
#include "engine/analysis/tables/wording.h"
#include "engine/analysis/throughput/template_sweep.h"
#include "engine/base/text.h"

namespace ks {
namespace {

bool matches_a_measurement(const Filter& filter, const Dataset& data) {
  return std::ranges::any_of(data.measurements, [&](const Measurement& m) { return filter.matches(m); });
}

class FilterSearch {
 public:
  explicit FilterSearch(const Dataset& data) : data_(data) {}

  /// Of a filter with one value.
  bool finds(const Filter& test) {
    if (matches_a_measurement(test, data_)) return true;
    if (test.subject().empty()) return finds_kernel(test);
    const auto is_on_device = [&](const Lane& lane) { return test.matches_device(device_text(data_, lane)); };
    if (facet_source(test.subject()) == FacetSource::device &&
        std::ranges::any_of(data_.dispatches.lanes.values(), is_on_device)) {
      return true;
    }
    return std::ranges::any_of(sweeps(), [&](const Reading& reading) { return test.matches(reading); });
  }

  /// What the data has instead. Empty for a plain word.
  std::string alternatives_to(const Filter& test) {
    if (test.tests_verdict()) {
      if (!has_sides(data_)) return "verdicts need a Ref and a Cmp side";
      return test.subject().empty() ? "" : "no row has that verdict";
    }
    if (test.subject().empty()) return {};
    MeasurementRefs all = refs_to(data_.measurements);
    for (const Reading& reading : sweeps()) all.push_back(&reading);
    std::vector<std::string> names = facet_names(facets_of(all));
    for (const std::string_view name : {benchmark_facet, device_facet, build_facet}) {
      if (!spell_facet(name, names)) names.emplace_back(name);
    }
    const auto name = spell_facet(test.subject(), names);
    if (!name) return fmt::format("there is no such axis, only {}", list_in_words(names, 12));

    std::set<std::string, bool (*)(std::string_view, std::string_view)> values(axis_value_less);
    for (const Measurement* measurement : all) {
      if (const auto value = facet_value(*measurement, *name)) values.emplace(*value);
    }
    if (*name == device_facet) {
      for (const Lane& lane : data_.dispatches.lanes.values()) values.insert(lane.device);
    }
    std::vector<std::string> labels;
    labels.reserve(values.size());
    for (const std::string& value : values) labels.push_back(elide(display_axis_value(value), 60));
    return fmt::format("{} has {}", *name, labels.empty() ? "no values here" : list_in_words(labels, 8));
  }

 private:
  bool finds_kernel(const Filter& test) const {
    const auto is_found = [&](const std::string& name) {
      return test.matches_kernel(full_kernel_name(name));
    };
    return std::ranges::any_of(data_.dispatches.names.values(), is_found) ||
           std::ranges::any_of(data_.kernel_code,
                               [&](const auto& code) { return is_found(code.first.kernel); });
  }

  const std::vector<Reading>& sweeps() {
    if (!sweeps_) sweeps_ = template_sweep_readings(data_);
    return *sweeps_;
  }

  const Dataset& data_;
  std::optional<std::vector<Reading>> sweeps_;
};

}  // namespace

std::vector<std::string> filter_remarks(const Filter& filter, const Dataset& data) {
  if (filter.empty() || data.empty()) return {};
  FilterSearch search(data);
  std::vector<std::string> remarks;
  for (const Filter& word : filter.words()) {
    for (const Filter& test : word.alternatives()) {
      if (search.finds(test)) continue;
      const std::string hint = search.alternatives_to(test);
      remarks.push_back(fmt::format("“{}” matches nothing{}{}{}.", elide(test.text(), 80),
                                    word.is_exclusion() ? " to leave out" : "", hint.empty() ? "" : ": ",
                                    hint));
    }
  }
  if (remarks.empty() && data.dispatches.empty() && !data.measurements.empty() &&
      !matches_a_measurement(filter, data)) {
    remarks.push_back(fmt::format("No result matches all of “{}”.", elide(filter.text(), 240)));
  }
  return remarks;
}

std::vector<std::string> unmet_words(const Filter& filter, const Dataset& data) {
  std::vector<std::string> unmet;
  for (const Filter& word : filter.without_verdicts().words()) {
    if (word.is_exclusion()) continue;
    for (const Filter& test : word.alternatives()) {
      if (!matches_a_measurement(test, data)) unmet.push_back(test.text());
    }
  }
  return unmet;
}

}  // namespace ks
