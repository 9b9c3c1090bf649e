// A dataset's host events, arranged for drawing as its dispatches are.
#pragma once

#include <stop_token>

#include "engine/analysis/host/launch_origins.h"
#include "engine/analysis/timeline/timeline_index.h"

namespace ks {

struct HostTimeline {
  HostTimeline() = default;
  /// Throws Cancelled.
  explicit HostTimeline(const Dataset& data, const std::stop_token& stop = {});

  /// Row i is host event i, as a range on a lane such as "thread 7 runtime" of its process.
  Dataset rows;
  TimelineIndex index;
  LaunchOrigins origins;
};

}  // namespace ks
