// Intervals of the timeline, and what is kept of many in order to draw them without reading them.
#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/analysis/timeline/time_span.h"
#include "engine/model/dispatch_table.h"

namespace ks {

/// A position in the dispatch table.
using RowIndex = std::uint32_t;

/// From the begin of one row to the end of another, or of the same.
struct Interval {
  Nanoseconds begin = 0;
  Nanoseconds end = 0;
  RowIndex begin_row = 0;
  RowIndex end_row = 0;
};

/// What is known of consecutive intervals without reading them. Floats are in nanoseconds or bytes.
struct TrackSummary {
  Nanoseconds begin = 0;
  Nanoseconds end = 0;
  Nanoseconds busy = 0;  ///< The sum of their lengths.
  float longest = 0;
  float widest_gap = 0;
  float highest_latency = -1;  ///< Negative where none is known.
  float bytes = 0;
  float busy_with_bytes = 0;
  RowIndex longest_row = 0;
  NameId longest_name{};

  static TrackSummary of(const Interval& interval) {
    const Nanoseconds length = interval.end - interval.begin;
    return {.begin = interval.begin,
            .end = interval.end,
            .busy = length,
            .longest = static_cast<float>(length),
            .longest_row = interval.begin_row};
  }

  [[gnu::always_inline]] static TrackSummary of(const DispatchTable& table, const Dispatch& row,
                                                RowIndex position) {
    TrackSummary summary = of({row.begin, row.end, position, position});
    summary.longest_name = row.name;
    // The clocks of host and device can disagree by more than the latency.
    if (row.queued != unknown_time)
      summary.highest_latency = static_cast<float>(std::max<Nanoseconds>(row.begin - row.queued, 0));
    if (row.launch != LaunchId::none && row.end > row.begin && table.launches[row.launch].bytes_moved != 0) {
      summary.bytes = static_cast<float>(table.launches[row.launch].bytes_moved);
      summary.busy_with_bytes = summary.longest;
    }
    return summary;
  }

  [[gnu::always_inline]] void add(const TrackSummary& next) {
    widest_gap = std::max(std::max(widest_gap, next.widest_gap), static_cast<float>(next.begin - end));
    end = std::max(end, next.end);
    busy = saturating_sum(busy, next.busy);
    highest_latency = std::max(highest_latency, next.highest_latency);
    bytes += next.bytes;
    busy_with_bytes += next.busy_with_bytes;
    // Which is longer cannot be predicted, so this is chosen with a mask and not with a branch.
    const std::uint32_t takes_next = next.longest > longest ? ~0U : 0U;
    longest = std::max(longest, next.longest);
    longest_row ^= (longest_row ^ next.longest_row) & takes_next;
    const auto name = static_cast<std::uint32_t>(longest_name);
    longest_name =
        static_cast<NameId>(name ^ ((name ^ static_cast<std::uint32_t>(next.longest_name)) & takes_next));
  }
};

}  // namespace ks
