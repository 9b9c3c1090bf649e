#include "engine/analysis/timeline/sketch.h"

#include <algorithm>

namespace ks {
namespace {

/// Joins neighbours that fit into `grain` together, or that overlap and begin within it. Of any three groups,
/// the first and the last therefore begin more than a grain apart.
std::vector<TrackSummary> groups_within(const Track& track, const DispatchTable& table, Nanoseconds grain) {
  std::vector<TrackSummary> groups;
  const auto take = [&](const TrackSummary& next) {
    const bool joins =
        !groups.empty() &&
        (next.begin < groups.back().end ? next.begin : next.end) - groups.back().begin <= grain;
    joins ? groups.back().add(next) : groups.push_back(next);
  };
  const auto open = [&](const TrackSummary& group) {
    const bool fits = group.end - group.begin <= grain;
    if (fits) take(group);
    return !fits;
  };
  track.walk(table, {-max_time, max_time}, open, take);
  return groups;
}

}  // namespace

std::vector<TrackSketch> sketch_tracks(const Dataset& data, const std::stop_token& stop) {
  // As wide as a screen for a few dozen tracks. Hundreds of them share what a quick read allows.
  constexpr std::size_t most_columns = 4096;
  constexpr std::size_t fewest_columns = 256;
  constexpr std::size_t columns_in_all = most_sketched_groups / 4;

  const TimelineIndex index(data, {}, stop);
  std::vector<TrackSketch> sketches;
  std::vector<const Track*> tracks;
  const auto list = [&](LaneId lane, TrackRole role, const Track& track) {
    sketches.push_back({lane, role});
    tracks.push_back(&track);
  };
  for (const DeviceTimeline& device : index.devices()) {
    if (!device.busy.track().empty()) list(device.lanes.front(), TrackRole::busy, device.busy.track());
    for (const LaneId lane : device.lanes) {
      for (const Track& track : index.tracks(lane)) list(lane, TrackRole::dispatches, track);
    }
  }
  if (tracks.empty() || columns_in_all / tracks.size() < fewest_columns) return {};

  const auto columns = static_cast<Nanoseconds>(std::min(columns_in_all / tracks.size(), most_columns));
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    sketches[i].groups = groups_within(*tracks[i], data.dispatches, index.extent().length() / columns);
  }
  return sketches;
}

bool is_drawable(const TrackSketch& track, const DispatchTable& table) {
  constexpr float longest_time = 1e19F;
  constexpr float most_bytes = 1e30F;
  // A NaN fails both comparisons.
  const auto lies_in = [](float value, float low, float high) { return low <= value && value <= high; };
  const auto is_possible = [&](const TrackSummary& group) {
    return -max_time <= group.begin && group.begin <= group.end && group.end <= max_time && group.busy >= 0 &&
           (track.role == TrackRole::dispatches || group.busy <= group.end - group.begin) &&
           lies_in(group.longest, 0, longest_time) && lies_in(group.widest_gap, 0, longest_time) &&
           lies_in(group.highest_latency, -1, longest_time) && lies_in(group.bytes, 0, most_bytes) &&
           lies_in(group.busy_with_bytes, 0, most_bytes) && index_of(group.longest_name) < table.names.size();
  };
  return index_of(track.lane) < table.lanes.size() && !track.groups.empty() &&
         std::ranges::all_of(track.groups, is_possible) &&
         std::ranges::is_sorted(track.groups, {}, &TrackSummary::begin);
}

std::vector<SavedTrack> sketch_for_saving(const Dataset& data, const std::stop_token& stop) {
  std::vector<SavedTrack> saved;
  for (const TrackSketch& track : sketch_tracks(data, stop)) {
    saved.push_back({track.lane, track.role == TrackRole::busy});
    for (const TrackSummary& group : track.groups) {
      saved.back().groups.push_back({group.begin, group.end, group.busy, group.longest, group.widest_gap,
                                     group.highest_latency, group.bytes, group.busy_with_bytes,
                                     group.longest_name});
    }
  }
  return saved;
}

std::shared_ptr<const TimelineSketch> restore_sketch(std::optional<SavedSketch> saved) {
  if (!saved) return nullptr;
  std::vector<TrackSketch> tracks;
  for (const SavedTrack& track : saved->tracks) {
    tracks.push_back({track.lane, track.is_busy ? TrackRole::busy : TrackRole::dispatches});
    tracks.back().groups.reserve(track.groups.size());
    for (const SavedGroup& group : track.groups) {
      tracks.back().groups.push_back({group.begin, group.end, group.busy, group.longest, group.widest_gap,
                                      group.highest_latency, group.bytes, group.busy_with_bytes, 0,
                                      group.longest_name});
    }
    if (!is_drawable(tracks.back(), saved->outline.dispatches)) return nullptr;
  }
  return std::make_shared<const TimelineSketch>(std::move(saved->outline), tracks, saved->dispatch_count);
}

}  // namespace ks
