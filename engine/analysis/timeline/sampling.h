// What each column of pixels shows: the marks of a track, and the counters of a device.
#pragma once

#include <vector>

#include "engine/analysis/timeline/timeline_index.h"
#include "engine/analysis/timeline/viewport.h"

namespace ks {

/// The columns from `left` up to `right`. Where several dispatches share a column, the longest stands for it.
struct Mark {
  int left = 0;
  int right = 0;
  RowIndex row = 0;
  NameId name{};
};

/// Replaces `marks`. They are in order and do not overlap, and even a dispatch of no length gets a column.
void sample_marks(const Track& track, const DispatchTable& table, const Viewport& viewport, int columns,
                  std::vector<Mark>& marks);

enum class Counter : std::uint8_t {
  busy,       ///< The fraction of the time in which the device did anything.
  bandwidth,  ///< Bytes a second while kernels with known bytes ran, so idle time does not dilute it.
  copy_rate,  ///< The same for copies.
  dram,       ///< Bytes a second as the hardware counted them, while it was sampled.
  latency,    ///< The highest launch latency of the kernels that ran, in nanoseconds.
};

/// These two share a scale, up to the device's peak.
inline bool is_device_bandwidth(Counter counter) {
  return counter == Counter::bandwidth || counter == Counter::dram;
}

bool has_counter(const TimelineIndex& index, const DispatchTable& table, std::size_t device, Counter counter);

/// One value a column, negative where there is none.
std::vector<double> sample_counter(const TimelineIndex& index, const DispatchTable& table, std::size_t device,
                                   Counter counter, const Viewport& viewport, int columns);

}  // namespace ks
