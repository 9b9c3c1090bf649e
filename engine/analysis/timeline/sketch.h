// The whole timeline at a few thousand columns: enough to draw it zoomed out, with no dispatch at hand.
#pragma once

#include <span>
#include <stop_token>
#include <vector>

#include "engine/analysis/timeline/timeline_index.h"

namespace ks {

/// No sketch holds more, whatever the number of dispatches and lanes.
inline constexpr std::size_t most_sketched_groups = 1 << 20;

/// Empty if the dispatches lie on too many tracks to sketch. Throws Cancelled.
std::vector<TrackSketch> sketch_tracks(const Dataset& data, const std::stop_token& stop = {});

/// Whether the groups are in order and their figures in range, as those from a damaged file may not be.
bool is_drawable(const TrackSketch& track, const DispatchTable& table);

/// Its rows stand for groups of dispatches, so it is for drawing and for nothing else.
class TimelineSketch {
 public:
  /// `outline` has the devices, names and lanes that the tracks refer to, and no rows.
  TimelineSketch(Dataset outline, std::span<const TrackSketch> tracks, std::size_t dispatch_count)
      : data_(std::move(outline)),
        index_(TimelineIndex::of_sketch(data_.dispatches, tracks)),
        dispatch_count_(dispatch_count) {}

  const Dataset& data() const { return data_; }
  const TimelineIndex& index() const { return index_; }
  /// How many it stands for.
  std::size_t dispatch_count() const { return dispatch_count_; }

 private:
  Dataset data_;
  TimelineIndex index_;
  std::size_t dispatch_count_;
};

}  // namespace ks
