// A dataset's dispatches arranged for drawing: any span costs time by the pixel, not by the dispatch.
#pragma once

#include <deque>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/analysis/bandwidth/traffic_index.h"
#include "engine/analysis/selection/dispatch_filter.h"
#include "engine/analysis/timeline/busy_union.h"
#include "engine/analysis/timeline/lane_stack.h"

namespace ks {

struct DeviceTimeline {
  std::string name;
  std::vector<LaneId> lanes;  ///< Kernels, copies, memsets, ranges, then graphs, each in order of queue.
  BusyUnion busy;             ///< Of everything but ranges.
  TrafficIndex dram;          ///< Of the whole device, whatever the filter.
};

/// By name, with "GPU 2" before "GPU 10", Ref before Cmp, and hosts last.
bool is_device_before(const std::string& a, const std::string& b);

/// Where a row is drawn.
struct TrackPlace {
  LaneId lane{};
  std::size_t depth = 0;
  std::size_t position = 0;  ///< In the track.
};

enum class TrackRole : std::uint8_t {
  dispatches,  ///< The lane's next track.
  busy,        ///< The busy time of the lane's device.
};

/// A track with neighbouring intervals joined into groups.
struct TrackSketch {
  LaneId lane{};
  TrackRole role = TrackRole::dispatches;
  std::vector<TrackSummary> groups;
};

/// Refers to rows by position, so it serves the dataset it was built from, and that dataset as it grows.
class TimelineIndex {
 public:
  TimelineIndex() = default;
  /// Holds the rows that pass the filter. Throws Cancelled.
  TimelineIndex(const Dataset& data, const Filter& filter, const std::stop_token& stop = {});
  /// Gives `table` a row for each group. The index is then only for drawing.
  static TimelineIndex of_sketch(DispatchTable& table, std::span<const TrackSketch> tracks);

  /// Takes in appended rows, in time proportional to their number. Returns false if some belong so far back
  /// that they were left out, and the index should be built anew.
  bool extend(const Dataset& data);

  /// How many rows of the table were looked at, and how many of those passed the filter.
  std::size_t rows_seen() const { return rows_seen_; }
  std::size_t rows_held() const { return rows_held_; }
  bool empty() const { return rows_held_ == 0; }
  /// First begin to last end of all rows, so that filtering moves nothing on screen.
  TimeSpan extent() const { return rows_seen_ == 0 ? TimeSpan{} : extent_; }

  const std::deque<DeviceTimeline>& devices() const { return devices_; }
  /// Positions in devices(), as is_device_before() orders them.
  const std::vector<std::size_t>& device_order() const { return device_order_; }
  std::size_t device_of(LaneId lane) const { return lanes_[index_of(lane)].device; }
  const std::deque<Track>& tracks(LaneId lane) const { return lanes_[index_of(lane)].stack.tracks(); }
  /// Empty for a row that is not held.
  std::optional<TrackPlace> find(const DispatchTable& table, std::size_t row) const;

 private:
  struct LaneTimeline {
    LaneStack stack;
    std::size_t device = 0;
  };

  bool take_rows(const Dataset& data, std::size_t allowance, const std::stop_token& stop);
  void take_lanes(const DispatchTable& table);
  /// These share nothing that they write, and run side by side for a large table. The first takes the lanes
  /// from `first` to before `last`.
  bool stack_rows(const DispatchTable& table, std::size_t first, std::size_t last, std::size_t allowance,
                  const std::stop_token& stop);
  bool unite_rows(const DispatchTable& table, std::size_t allowance, const std::stop_token& stop);

  DispatchFilter filter_;
  std::deque<LaneTimeline> lanes_;
  std::deque<DeviceTimeline> devices_;
  Interner<std::size_t, std::string> device_names_;
  std::vector<std::size_t> device_order_;
  TimeSpan extent_{max_time, -max_time};
  std::size_t rows_seen_ = 0;
  std::size_t rows_held_ = 0;
};

}  // namespace ks
