#include "engine/model/dataset_edits.h"

#include <algorithm>

namespace ks {

void renumber_links(HostEvents& host, std::span<const DispatchId> new_ids) {
  host.links.rewrite([&](LaunchLink& link) {
    link.dispatch = new_ids[index_of(link.dispatch)];
    return link.dispatch != DispatchId::none;
  });
}

void renumber_kernel_metrics(Dataset& data, std::span<const MeasurementId> new_ids) {
  for (auto& [old_id, kernels] : std::exchange(data.kernel_metrics, {})) {
    const MeasurementId id = new_ids[index_of(old_id)];
    if (id != MeasurementId::none) data.kernel_metrics[id] = std::move(kernels);
  }
}

void drop_measurements(Dataset& data, const std::function<bool(const Measurement&)>& is_dropped) {
  std::vector<MeasurementId> new_ids;
  new_ids.reserve(data.measurements.size());
  std::uint32_t kept = 0;
  for (const Measurement& measurement : data.measurements)
    new_ids.push_back(is_dropped(measurement) ? MeasurementId::none : MeasurementId{kept++});
  std::erase_if(data.measurements, is_dropped);
  renumber_kernel_metrics(data, new_ids);
  rewrite_dispatches(data, [&](Dispatch& row) {
    if (row.measurement == MeasurementId::none) return true;
    row.measurement = new_ids[index_of(row.measurement)];
    return row.measurement != MeasurementId::none;
  });
}

void crop_host_and_tracks(Dataset& data, Nanoseconds from, Nanoseconds to) {
  const auto touches = [&](Nanoseconds begin, Nanoseconds end) {
    return from <= to && end >= from && begin <= to;
  };
  for (MetricTrack& track : data.tracks)
    track.points.rewrite([&](const TrackPoint& point) { return touches(point.time, point.time); });

  std::vector<HostEventId> new_ids;
  new_ids.reserve(data.host.events.size());
  std::uint32_t kept = 0;
  data.host.events.for_each([&](const HostEvent& event) {
    new_ids.push_back(touches(event.begin, event.end) ? HostEventId{kept++} : HostEventId::none);
  });
  data.host.events.rewrite([&](HostEvent& event) {
    if (event.parent != HostEventId::none) event.parent = new_ids[index_of(event.parent)];
    return touches(event.begin, event.end);
  });
  data.host.links.rewrite([&](LaunchLink& link) {
    link.call = new_ids[index_of(link.call)];
    return link.call != HostEventId::none;
  });
}

void shift_host_and_tracks(Dataset& data, Nanoseconds shift) {
  if (shift == 0) return;
  const auto shift_one = [shift](Nanoseconds& time) {
    if (__builtin_add_overflow(time, shift, &time)) time = shift;
    time = std::clamp(time, -max_time, max_time);
  };
  data.host.events.rewrite([&](HostEvent& event) {
    shift_one(event.begin);
    shift_one(event.end);
    return true;
  });
  for (MetricTrack& track : data.tracks) {
    track.points.rewrite([&](TrackPoint& point) {
      shift_one(point.time);
      return true;
    });
  }
}

void prefix_host_and_tracks(Dataset& data, std::string_view prefix) {
  for (MetricTrack& track : data.tracks) track.device.insert(0, prefix);
  const auto old_lanes = std::exchange(data.host.lanes, {});
  for (HostLane lane : old_lanes.values()) {
    lane.process.insert(0, prefix);
    data.host.lanes.intern(lane);
  }
}

}  // namespace ks
