#include "engine/analysis/compare/pairing.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/analysis/compare/comparison.h"
#include "engine/analysis/trace_diff/kernel_rows.h"
#include "engine/model/dataset_edits.h"
#include "engine/model/leading_stage.h"
#include "engine/model/margin.h"

namespace ks {
namespace {

/// Returns the label of the build that is kept.
BuildLabel keep_last_build(Dataset& data, const std::string& name) {
  if (data.measurements.empty()) {
    const auto is_cmp = [&](const auto& entry) { return data.side_of(entry.first.build) == Side::cmp; };
    const auto code = std::ranges::find_if(data.kernel_code, is_cmp);
    return code == data.kernel_code.end() ? BuildLabel() : code->first.build;
  }
  const auto is_of = [&](const BuildLabel& build) {
    return std::ranges::count(data.measurements, build, &Measurement::build) > 0;
  };
  BuildLabel last = compared_builds(data).back();
  if (!is_of(data.ref_build()) || !is_of(last)) return data.measurements.front().build;
  drop_measurements(data, [&](const Measurement& row) { return !row.build.empty() && row.build != last; });
  data.warnings.push_back({name, {}, "this is a comparison already; its Cmp side is used"});
  return last;
}

/// Leaves one build, with this label and name.
void assign_side(Dataset& data, const BuildLabel& side, const std::string& name) {
  keep_leading_stage(data);
  const BuildLabel kept = keep_last_build(data, name.empty() ? display_label(side) : name);
  for (auto& [key, code] : std::exchange(data.kernel_code, {})) {
    if (key.build == kept) data.kernel_code[{side, key.kernel, key.architecture}] = std::move(code);
  }
  const Build* known = data.find_build(kept);
  Build build = known != nullptr ? *known : Build();
  build.label = side;
  build.name = name;
  data.builds = {std::move(build)};
  data.baseline = {};
  for (Measurement& measurement : data.measurements) {
    measurement.build = side;
    // It was cleared against a build that is not in this comparison.
    measurement.is_unchanged = false;
    measurement.reported.clear();
    // Rounds of separate runs did not share their conditions, so they must never be paired.
    if (measurement.samples_s.empty()) measurement.samples_s = measurement.rounds_s;
    measurement.rounds_s.clear();
  }
  decltype(data.dispatches.lanes) lanes;
  for (Lane lane : data.dispatches.lanes.values()) {
    lane.device.insert(0, display_label(side) + " ");
    lanes.intern(lane);
  }
  data.dispatches.lanes = std::move(lanes);
  prefix_host_and_tracks(data, display_label(side) + " ");
}

void begin_together(Dataset& ref, Dataset& cmp) {
  if (ref.dispatches.empty() || cmp.dispatches.empty()) return;
  for (Dataset* data : {&ref, &cmp}) {
    Nanoseconds origin = max_time;
    data->dispatches.for_each([&](const Dispatch& row) { origin = std::min(origin, row.begin); });
    shift_host_and_tracks(*data, -origin);
    const auto shift = [&](Nanoseconds& time) { time = std::clamp(time - origin, -max_time, max_time); };
    data->dispatches.rewrite([&](Dispatch& row) {
      shift(row.begin);
      shift(row.end);
      if (row.queued != unknown_time) shift(row.queued);
      return true;
    });
  }
}

std::optional<std::string> only_benchmark(const Dataset& data) {
  if (data.measurements.empty()) return std::nullopt;
  const std::string& first = data.measurements.front().benchmark;
  const auto is_first = [&](const Measurement& row) { return row.benchmark == first; };
  return std::ranges::all_of(data.measurements, is_first) ? std::optional(first) : std::nullopt;
}

/// A table is named after its heading, so "before" and "after" may well be one benchmark.
void unite_lone_benchmarks(Dataset& ref, Dataset& cmp) {
  const auto ref_name = only_benchmark(ref);
  const auto cmp_name = only_benchmark(cmp);
  if (!ref_name || !cmp_name || ref_name == cmp_name) return;
  std::set<std::string> ref_keys;
  for (const Measurement& row : ref.measurements) ref_keys.insert(row.axes.key());
  const auto is_shared = [&](const Measurement& row) { return ref_keys.contains(row.axes.key()); };
  // Without axes, the name is all that says what was measured.
  if (ref_keys.contains("") || std::ranges::none_of(cmp.measurements, is_shared)) return;

  const std::string name = *ref_name + " → " + *cmp_name;
  for (Dataset* data : {&ref, &cmp}) {
    for (Measurement& row : data->measurements) row.benchmark = name;
  }
  cmp.warnings.push_back({{},
                          {},
                          fmt::format("Ref has only '{}' and Cmp only '{}'; their rows are matched by axes",
                                      *ref_name, *cmp_name)});
}

/// A fact that the sides do not share is marked with its side.
std::vector<Fact> paired_provenance(const Dataset& ref, const Dataset& cmp, const SideNames& names) {
  std::vector<Fact> facts;
  if (!names.ref.empty()) facts.push_back({"Ref", names.ref});
  if (!names.cmp.empty()) facts.push_back({"Cmp", names.cmp});
  for (const Dataset* data : {&ref, &cmp}) {
    const auto& others = (data == &ref ? cmp : ref).provenance;
    for (Fact fact : data->provenance) {
      if (fact.name == "Ref" || fact.name == margin_fact) continue;
      if (fact.name == "Cmp") fact.name = "Build";
      const bool is_shared = std::ranges::find(others, fact) != others.end();
      if (is_shared && data == &cmp) continue;
      if (!is_shared) fact.name += data == &ref ? " (Ref)" : " (Cmp)";
      facts.push_back(std::move(fact));
    }
  }
  return facts;
}

}  // namespace

Dataset pair_datasets(Dataset ref, Dataset cmp, const SideNames& names) {
  assign_side(ref, ref_label, names.ref);
  assign_side(cmp, cmp_label, names.cmp);
  // Against a bare trace, the kernels are all that a run has in common with it.
  const bool both_by_kernel = (ref.measurements.empty() || cmp.measurements.empty()) &&
                              !ref.dispatches.empty() && !cmp.dispatches.empty();
  if (both_by_kernel) measure_kernels(ref, cmp);
  for (Dataset* data : {&ref, &cmp}) {
    if (data->measurements.empty()) measure_kernels(*data);
  }
  unite_lone_benchmarks(ref, cmp);
  begin_together(ref, cmp);

  auto provenance = paired_provenance(ref, cmp, names);
  if (ref.format != cmp.format) ref.format += " + " + cmp.format;
  if (ref.pending) cmp.pending = *ref.pending + cmp.pending.value_or(0);
  ref.append(cmp);
  ref.views.clear();
  ref.provenance = std::move(provenance);
  ref.run_request.clear();
  return ref;
}

}  // namespace ks
