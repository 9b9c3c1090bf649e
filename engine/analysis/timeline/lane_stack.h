// The tracks of one lane: each dispatch goes on the first that is free when it begins.
#pragma once

#include <deque>

#include "engine/analysis/timeline/late_intervals.h"
#include "engine/analysis/timeline/track.h"

namespace ks {

class LaneStack {
 public:
  /// What finds no free track among these is drawn over other work on the last.
  static constexpr std::size_t max_depth = 32;

  void add(const DispatchTable& table, const Dispatch& row, RowIndex position) {
    if (row.begin > last_.begin || (row.begin == last_.begin && row.end <= last_.end)) {
      place(table, row, position);
    } else {
      late_.add({row.begin, row.end, position, position});
    }
  }
  /// Merges in the rows that came out of order, unless that means redoing many more than `allowance`.
  /// Returns whether none is left.
  bool merge_late(const DispatchTable& table, std::size_t allowance);
  void seal(const DispatchTable& table);
  /// For a sketch, whose tracks come finished.
  void add_track(Track track) { tracks_.push_back(std::move(track)); }

  /// None is empty.
  const std::deque<Track>& tracks() const { return tracks_; }

 private:
  [[gnu::always_inline]] void place(const DispatchTable& table, const Dispatch& row, RowIndex position) {
    auto track = tracks_.begin();
    while (track != tracks_.end() && track->end() > row.begin) ++track;
    Track& chosen = track != tracks_.end()       ? *track
                    : tracks_.size() < max_depth ? tracks_.emplace_back()
                                                 : tracks_.back();
    chosen.append_row(table, row, position);
    last_ = {row.begin, row.end};
  }

  std::deque<Track> tracks_;
  TimeSpan last_{unknown_time, unknown_time};
  LateIntervals late_;
};

}  // namespace ks
