// The whole timeline at a few thousand columns: enough to draw it zoomed out, with no dispatch at hand.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "engine/analysis/timeline/timeline_index.h"
#include "engine/model/saved_sketch.h"

namespace ks {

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

/// The Sketcher to give to the store.
std::vector<SavedTrack> sketch_for_saving(const Dataset& data, const std::stop_token& stop = {});

/// Null if there is none, or if it cannot be drawn.
std::shared_ptr<const TimelineSketch> restore_sketch(std::optional<SavedSketch> saved);

}  // namespace ks
