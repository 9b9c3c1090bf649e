#include "engine/import/collection/merge.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <tuple>

#include "engine/base/error.h"
#include "engine/import/collection/duplicates.h"
#include "engine/import/collection/launch_links.h"
#include "engine/import/traces/trace_builder.h"
#include "engine/model/dataset_edits.h"
#include "engine/model/leading_stage.h"

namespace ks {
namespace {

/// They end up in legends, where a folder is noise unless it is all that tells two files apart.
std::vector<std::string> file_axis_values(std::vector<std::string> paths) {
  std::vector<std::string> names;
  names.reserve(paths.size());
  for (const std::string& path : paths) names.push_back(path.substr(path.rfind('/') + 1));
  const bool all_differ = std::set(names.begin(), names.end()).size() == names.size();
  return all_differ ? names : distinguishing_names(std::move(paths));
}

void add_file_axis(std::vector<CollectedFile>& files) {
  std::map<std::tuple<std::string, std::string, BuildLabel, std::string>, std::size_t> first_file;
  std::set<std::string> colliding;
  std::map<std::string, std::size_t> with_device;
  std::map<std::string, std::size_t> with_no_device;
  std::vector<std::string> names;
  for (const CollectedFile& file : files) {
    if (file.trace.data.measurements.empty()) continue;
    names.push_back(file.name);
    for (const Measurement& row : file.trace.data.measurements) {
      const auto entry =
          first_file.try_emplace({row.benchmark, row.device, row.build, row.axes.key()}, names.size()).first;
      if (entry->second != names.size()) colliding.insert(row.benchmark);
      (row.device.empty() ? with_no_device : with_device).emplace(row.benchmark, names.size());
    }
  }
  // Results from an unnamed device have nothing but their file to be called by.
  for (const auto& [benchmark, file] : with_no_device) {
    const auto named = with_device.find(benchmark);
    if (named != with_device.end() && named->second != file) colliding.insert(benchmark);
  }
  names = file_axis_values(std::move(names));
  auto name = names.begin();
  for (CollectedFile& file : files) {
    if (file.trace.data.measurements.empty()) continue;
    for (Measurement& row : file.trace.data.measurements) {
      if (!colliding.contains(row.benchmark)) continue;
      const auto inner = row.axes.find("File");
      row.axes.set("File", inner ? *name + "/" + std::string(*inner) : *name);
    }
    ++name;
  }
}

/// Puts a file's rows on the collection's clock and devices.
void place_rows(Trace& trace, const Placement& placement) {
  DispatchTable& table = trace.data.dispatches;
  if (!placement.label.empty()) {
    relabel_lanes(table, [&](Lane& lane) { lane.device.insert(0, placement.label + " "); });
    prefix_host_and_tracks(trace.data, placement.label + " ");
  }
  shift_host_and_tracks(trace.data, placement.shift);
  if (placement.shift == 0) return;
  const Nanoseconds shift = placement.shift;
  table.rewrite([&](Dispatch& row) {
    row.begin += shift;
    row.end += shift;
    Nanoseconds queued = 0;
    const bool known = row.queued != unknown_time && !__builtin_add_overflow(row.queued, shift, &queued) &&
                       queued >= -max_time && queued <= max_time;
    row.queued = known ? queued : unknown_time;
    return true;
  });
}

void move_rows(DispatchTable& from, DispatchTable& into, std::size_t measurements_before) {
  const auto intern_all = [](const auto& source, auto& target) {
    std::vector<decltype(target.intern(source.values().front()))> ids;
    ids.reserve(source.size());
    for (const auto& value : source.values()) ids.push_back(target.intern(value));
    return ids;
  };
  const auto names = intern_all(from.names, into.names);
  const auto lanes = intern_all(from.lanes, into.lanes);
  const auto launches = intern_all(from.launches, into.launches);
  from.rewrite([&](Dispatch row) {
    row.name = names[index_of(row.name)];
    row.lane = lanes[index_of(row.lane)];
    if (row.launch != LaunchId::none) row.launch = launches[index_of(row.launch)];
    if (row.measurement != MeasurementId::none) {
      row.measurement = static_cast<MeasurementId>(index_of(row.measurement) + measurements_before);
    }
    into.push_back(row);
    return false;
  });
}

/// Two files may use one label for different code, which no single record then describes.
void unite_builds(Dataset& data, const Dataset& all) {
  for (Build& build : data.builds) {
    const Build* known = all.find_build(build.label);
    if (known == nullptr || *known == build) continue;
    const bool is_unread = known->named_code == NamedCode::unread || build.named_code == NamedCode::unread;
    build = {.label = build.label,
             .name = known->description() == build.description() ? build.description() : "several builds",
             .named_code = is_unread ? NamedCode::unread : NamedCode::none};
  }
}

/// Where files give one kernel of one label different code, neither is the code of all its measurements.
void drop_disputed_code(std::vector<CollectedFile>& files) {
  std::map<KernelKey, std::string> digests;
  std::set<KernelKey> disputed;
  for (const CollectedFile& file : files) {
    for (const auto& [key, code] : file.trace.data.kernel_code) {
      if (digests.try_emplace(key, code.digest).first->second != code.digest) disputed.insert(key);
    }
  }
  for (CollectedFile& file : files)
    std::erase_if(file.trace.data.kernel_code,
                  [&](const auto& entry) { return disputed.contains(entry.first); });
}

void append_file(Dataset data, Dataset& all) {
  unite_builds(data, all);
  if (all.pending) data.pending = *all.pending + data.pending.value_or(0);
  DispatchTable rows = std::exchange(data.dispatches, {});
  const std::size_t measurements_before = all.measurements.size();
  // Launch links count from the end of the dispatches, so the rows come after them.
  all.append(data);
  move_rows(rows, all.dispatches, measurements_before);
  if (all.format != data.format) all.format = "collection";
  // A mixture is no run that could be resumed.
  all.run_request.clear();
}

}  // namespace

Dataset merge_collection(std::vector<CollectedFile> files, const CollectionPlan& plan,
                         const std::stop_token& stop) {
  if (files.size() > 1) {
    for (CollectedFile& file : files) keep_leading_stage(file.trace.data);
    add_file_axis(files);
    drop_disputed_code(files);
    drop_repeated_kernels(files, plan);
  }
  const BlockList<LaunchLink> links = link_launches(files, plan);
  // Host events are read for the GPU work that they explain.
  for (CollectedFile& file : files) {
    if (plan.span.empty() && !file.trace.saved) file.trace.data.host = {};
  }

  std::optional<Dataset> all;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (stop.stop_requested()) throw Cancelled();
    const Placement& placement = plan.placements[i];
    if (placement.duplicate) continue;
    place_rows(files[i].trace, placement);
    if (all) {
      append_file(std::move(files[i].trace.data), *all);
    } else {
      all = std::move(files[i].trace.data);
    }
  }
  if (!all) return {};
  links.for_each([&](const LaunchLink& link) { all->host.links.push_back(link); });
  all->warnings.insert(all->warnings.end(), plan.warnings.begin(), plan.warnings.end());
  return std::move(*all);
}

}  // namespace ks
