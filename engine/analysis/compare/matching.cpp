#include "engine/analysis/compare/matching.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "engine/analysis/compare/labels.h"
#include "engine/analysis/tables/wording.h"
#include "engine/base/text.h"

namespace ks {
namespace {

using NameSet = std::set<std::string>;

/// What one side has, among the benchmarks that count.
struct SideContents {
  NameSet benchmarks;
  NameSet devices;
  NameSet axes;
  std::map<std::string, NameSet> values;

  SideContents(const Dataset& data, const BuildLabel& side, const NameSet& only_benchmarks = {}) {
    for (const Measurement& row : data.measurements) {
      if (row.build != side || (!only_benchmarks.empty() && !only_benchmarks.contains(row.benchmark)))
        continue;
      benchmarks.insert(row.benchmark);
      devices.insert(row.device);
      for (const auto& [name, value] : row.axes) {
        axes.insert(name);
        values[name].insert(value);
      }
    }
  }
};

NameSet names_in_both(const NameSet& a, const NameSet& b) {
  NameSet both;
  std::ranges::set_intersection(a, b, std::inserter(both, both.end()));
  return both;
}

std::string list_of(const NameSet& names, std::string (*show)(std::string_view)) {
  std::vector<std::string> sorted(names.begin(), names.end());
  std::ranges::sort(sorted, axis_value_less);
  for (std::string& name : sorted) name = show(name);
  return sorted.empty() ? "none" : list_in_words(sorted);
}

void add_matches(const Dataset& data, StageId stage, const BuildLabel& build, std::vector<Match>& matches) {
  const BuildLabel& baseline = data.baseline_of(stage);
  const NameSet shared_devices =
      names_in_both(SideContents(data, baseline).devices, SideContents(data, build).devices);
  // The matches of one key that still lack a side, oldest first. They all lack the same side.
  struct Waiting {
    std::vector<std::size_t> matches;
    std::size_t next = 0;
  };
  std::unordered_map<std::string, Waiting> waiting_by_key;
  for (std::size_t i = 0; i < data.measurements.size(); ++i) {
    const Measurement& row = data.measurements[i];
    if (row.stage != stage || (row.build != build && row.build != baseline)) continue;
    const std::string device = shared_devices.contains(row.device) ? "=" + row.device : "";
    Waiting& waiting = waiting_by_key[fmt::format("{}\x1d{}\x1d{}", row.benchmark, device, row.axes.key())];
    const auto slot = row.build == baseline ? &Match::ref : &Match::cmp;
    if (waiting.next < waiting.matches.size() &&
        matches[waiting.matches[waiting.next]].*slot == MeasurementId::none) {
      matches[waiting.matches[waiting.next++]].*slot = static_cast<MeasurementId>(i);
    } else {
      waiting.matches.push_back(matches.size());
      matches.emplace_back(Match{.build = &build}).*slot = static_cast<MeasurementId>(i);
    }
  }
}

}  // namespace

std::vector<Match> match_sides(const Dataset& data, StageId stage, const std::vector<BuildLabel>& builds) {
  std::vector<Match> matches;
  for (const BuildLabel& build : builds) add_matches(data, stage, build, matches);
  return matches;
}

std::string describe_mismatch(const Dataset& data, const BuildLabel& build) {
  const auto contrast = [](std::string_view what, const NameSet& ref, const NameSet& cmp,
                           std::string (*show)(std::string_view)) {
    return fmt::format("{}: Ref has {}; Cmp has {}.", what, list_of(ref, show), list_of(cmp, show));
  };
  const NameSet ref_benchmarks = SideContents(data, data.ref_build()).benchmarks;
  const NameSet cmp_benchmarks = SideContents(data, build).benchmarks;
  if (ref_benchmarks.empty() || cmp_benchmarks.empty()) {
    return fmt::format("{} has no results.", ref_benchmarks.empty() ? "Ref" : "Cmp");
  }
  const NameSet shared = names_in_both(ref_benchmarks, cmp_benchmarks);
  const SideContents ref(data, data.ref_build(), shared);
  const SideContents cmp(data, build, shared);

  std::vector<std::string> sentences;
  if (shared.empty()) {
    sentences.push_back(
        contrast("The benchmarks or kernels differ", ref_benchmarks, cmp_benchmarks, benchmark_label));
  }
  if (ref.axes != cmp.axes)
    sentences.push_back(contrast("The axes differ", ref.axes, cmp.axes, benchmark_label));
  for (const std::string& axis : names_in_both(ref.axes, cmp.axes)) {
    if (!names_in_both(ref.values.at(axis), cmp.values.at(axis)).empty()) continue;
    sentences.push_back(contrast(fmt::format("The values of {} differ", axis), ref.values.at(axis),
                                 cmp.values.at(axis), display_axis_value));
  }
  if (sentences.empty())
    return "The sides have the same axes, but no combination of device and axis values in common.";
  return join(sentences, " ");
}

}  // namespace ks
