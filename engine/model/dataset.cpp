#include "engine/model/dataset.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/base/enum_names.h"

namespace ks {
namespace {

constexpr std::array<std::string_view, 3> loss_names{"none", "skipped", "failed"};

void merge_device(std::vector<Device>& devices, const Device& device) {
  const auto known = std::ranges::find(devices, device.name, &Device::name);
  if (known == devices.end()) {
    devices.push_back(device);
    return;
  }
  for (const auto limit : {&Device::peak_bytes_per_s, &Device::copy_bytes_per_s, &Device::peak_flops_per_s}) {
    if (device.*limit) (*known).*limit = device.*limit;
  }
}

void continue_track(std::vector<MetricTrack>& tracks, const MetricTrack& more) {
  const auto known = std::ranges::find_if(tracks, [&](const MetricTrack& track) {
    return track.device == more.device && track.metric == more.metric;
  });
  if (known == tracks.end()) {
    tracks.push_back(more);
    return;
  }
  more.points.for_each([&](const TrackPoint& point) { known->points.push_back(point); });
}

}  // namespace

std::string_view to_string(Loss loss) {
  return loss_names.at(index_of(loss));
}

std::optional<Loss> parse_loss(std::string_view name) {
  return enum_named<Loss>(loss_names, name);
}

std::string_view to_string(Side side) {
  static constexpr std::array<std::string_view, 3> names{"", "ref", "cmp"};
  return names.at(index_of(side));
}

std::string Warning::text() const {
  if (file.empty()) return line ? fmt::format("line {}: {}", *line, message) : message;
  return line ? fmt::format("{}:{}: {}", file, *line, message) : fmt::format("{}: {}", file, message);
}

std::vector<MeasurementId> assign_ids(const Dataset& batch, std::size_t count) {
  std::vector<MeasurementId> ids;
  ids.reserve(batch.measurements.size());
  for (std::size_t i = 0; i < batch.measurements.size(); ++i) {
    const auto replaced = batch.replacements.find(i);
    ids.push_back(replaced != batch.replacements.end() ? replaced->second
                                                       : static_cast<MeasurementId>(count++));
  }
  return ids;
}

void Dataset::append(const Dataset& batch) {
  if (format.empty()) format = batch.format;
  if (!batch.run_request.empty()) run_request = batch.run_request;
  for (const Device& device : batch.devices) merge_device(devices, device);
  for (const Build& build : batch.builds) {
    const auto known = std::ranges::find(builds, build.label, &Build::label);
    (known == builds.end() ? builds.emplace_back() : *known) = build;
  }
  if (!batch.baseline.empty()) baseline = batch.baseline;
  if (batch.pending) pending = batch.pending;
  for (const auto& [id, stage] : batch.stages) stages[id] = stage;
  if (batch.bisection) bisection = batch.bisection;
  for (const auto& [view, settings] : batch.views) views[view] = settings;

  const auto ids = assign_ids(batch, measurements.size());
  measurements.resize(measurements.size() + batch.measurements.size() - batch.replacements.size());
  for (std::size_t i = 0; i < ids.size(); ++i) measurements.at(index_of(ids[i])) = batch.measurements[i];
  for (const auto& replacement : batch.replacements) kernel_metrics.erase(replacement.second);
  for (const auto& [id, kernels] : batch.kernel_metrics) kernel_metrics[ids.at(index_of(id))] = kernels;
  for (const auto& [id, kernels] : batch.later_kernel_metrics) {
    if (index_of(id) < measurements.size()) kernel_metrics[id] = kernels;
  }
  for (const auto& [key, code] : batch.kernel_code) kernel_code[key] = code;

  host.append(batch.host, dispatches.size());
  dispatches.append(batch.dispatches, ids);
  for (const MetricTrack& track : batch.tracks) continue_track(tracks, track);

  warnings.insert(warnings.end(), batch.warnings.begin(), batch.warnings.end());
  for (const Fact& fact : batch.provenance) {
    if (std::ranges::find(provenance, fact) == provenance.end()) provenance.push_back(fact);
  }
}

const Device* Dataset::find_device(std::string_view name) const {
  const auto found = std::ranges::find(devices, name, &Device::name);
  return found == devices.end() ? nullptr : &*found;
}

const Build* Dataset::find_build(const BuildLabel& label) const {
  const auto found = std::ranges::find(builds, label, &Build::label);
  return found == builds.end() ? nullptr : &*found;
}

const BuildLabel& Dataset::baseline_of(StageId stage) const {
  const auto found = stages.find(stage);
  return found == stages.end() ? ref_build() : found->second.builds.front();
}

bool Dataset::has_stage(StageKind kind) const {
  return std::ranges::any_of(stages, [kind](const auto& entry) { return entry.second.kind == kind; });
}

bool Dataset::is_rematch(const Measurement& measurement) const {
  const auto found = stages.find(measurement.stage);
  return found != stages.end() && found->second.kind == StageKind::rematch;
}

Side Dataset::side_of(const BuildLabel& build) const {
  if (build.empty()) return Side::none;
  return build == ref_build() ? Side::ref : Side::cmp;
}

}  // namespace ks
