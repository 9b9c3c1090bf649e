// Busy time and idle gaps on a track whose intervals do not overlap.
#pragma once

#include <optional>
#include <vector>

#include "engine/analysis/timeline/track.h"

namespace ks {

/// How much of `span` its intervals cover.
Nanoseconds busy_time_in(const Track& track, const DispatchTable& table, TimeSpan span);
/// The whole of each gap between intervals that reaches into `span` and is at least `shortest` long.
std::vector<TimeSpan> gaps_in(const Track& track, const DispatchTable& table, TimeSpan span,
                              Nanoseconds shortest);
std::optional<TimeSpan> longest_gap_in(const Track& track, const DispatchTable& table, TimeSpan span);

}  // namespace ks
