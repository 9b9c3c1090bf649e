// When a device was doing anything at all: the union of its intervals, given in any order.
#pragma once

#include <vector>

#include "engine/analysis/timeline/late_intervals.h"
#include "engine/analysis/timeline/track.h"

namespace ks {

class BusyUnion {
 public:
  BusyUnion() = default;
  /// For a sketch, whose track comes finished.
  explicit BusyUnion(Track track) : track_(std::move(track)) {}

  void add(const Interval& interval) { added_.emplace_back() = interval; }
  /// Moves what was added to the track, except for late intervals that would mean redoing many more than
  /// `allowance`. Returns whether none is left.
  bool commit(const DispatchTable& table, std::size_t allowance);
  void seal(const DispatchTable& table) { track_.seal(table); }

  /// Its intervals neither overlap nor touch.
  const Track& track() const { return track_; }

 private:
  static void widen(Interval& interval, const Interval& later) {
    if (later.end <= interval.end) return;
    interval.end = later.end;
    interval.end_row = later.end_row;
  }
  void join_added();
  void add_to_recent(const Interval& interval);
  void insert_among_recent(const Interval& interval);
  bool merge_late(const DispatchTable& table, std::size_t allowance);

  Track track_;
  std::vector<Interval> added_;
  /// Sorted and disjoint. Queues that interleave are put in order here, where it is cheap.
  std::vector<Interval> recent_;
  LateIntervals late_;
};

}  // namespace ks
