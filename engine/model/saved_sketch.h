// A coarse timeline as a file keeps it. The analysis makes and draws it, and the store only carries it.
#pragma once

#include <functional>
#include <stop_token>
#include <vector>

#include "engine/model/dataset.h"

namespace ks {

/// No sketch holds more, whatever the number of dispatches and lanes.
inline constexpr std::size_t most_sketched_groups = 1 << 20;

/// Neighbouring dispatches. Floats are in nanoseconds or bytes.
struct SavedGroup {
  Nanoseconds begin = 0;
  Nanoseconds end = 0;
  Nanoseconds busy = 0;
  float longest = 0;
  float widest_gap = 0;
  float highest_latency = -1;
  float bytes = 0;
  float busy_with_bytes = 0;
  NameId longest_name{};

  bool operator==(const SavedGroup&) const = default;
};

struct SavedTrack {
  LaneId lane{};
  /// The busy time of the lane's device, and not the lane's next track.
  bool is_busy = false;
  std::vector<SavedGroup> groups;

  bool operator==(const SavedTrack&) const = default;
};

struct SavedSketch {
  /// The devices, names and lanes that the tracks refer to, and no rows.
  Dataset outline;
  std::vector<SavedTrack> tracks;
  std::size_t dispatch_count = 0;
};

using Sketcher = std::function<std::vector<SavedTrack>(const Dataset&, const std::stop_token&)>;

}  // namespace ks
