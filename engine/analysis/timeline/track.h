// One row of the timeline: intervals in order of time, under a pyramid of summaries.
#pragma once

#include <span>
#include <vector>

#include "engine/analysis/timeline/chunked_vector.h"
#include "engine/analysis/timeline/track_summary.h"

namespace ks {

/// Holds only positions in the table, which is therefore an argument throughout.
class Track {
 public:
  /// Has one interval for each group, with a row in `table` that stands for it. It cannot be changed.
  static Track of_groups(DispatchTable& table, LaneId lane, std::span<const TrackSummary> groups);

  /// Each begins no earlier than the last. A track holds rows or unions of rows, never both.
  void append_row(const DispatchTable& table, const Dispatch& row, RowIndex position) {
    append(table, position, row.end);
  }
  void append_union(const DispatchTable& table, const Interval& interval) {
    end_rows_.push_back(interval.end_row);
    append(table, interval.begin_row, interval.end);
  }
  /// Keeps the first `count`.
  void truncate(const DispatchTable& table, std::size_t count);
  /// Brings the pyramid up to date. Needed after changes, before summary() or walk().
  void seal(const DispatchTable& table);

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  /// The latest end.
  Nanoseconds end() const { return end_; }
  Interval at(const DispatchTable& table, std::size_t i) const;
  std::size_t count_beginning_before(const DispatchTable& table, Nanoseconds time) const;

  /// Of the whole track, which must not be empty.
  const TrackSummary& summary() const { return level(levels_.size())[0]; }

  /// Goes in order of time through what touches `span`. `open(summary)` says whether to look inside a group,
  /// and `visit(summary)` gets each single interval that is reached.
  template <class Open, class Visit>
  void walk(const DispatchTable& table, TimeSpan span, Open open, Visit visit) const {
    if (!empty()) walk_level(table, span, levels_.size(), 0, open, visit);
  }

 private:
  static constexpr std::size_t leaf_size = 16;
  static constexpr std::size_t fan_out = 4;
  using Level = ChunkedVector<TrackSummary>;

  [[gnu::always_inline]] void append(const DispatchTable& table, RowIndex begin_row, Nanoseconds end) {
    begin_rows_.push_back(begin_row);
    end_ = std::max(end_, end);
    if (++size_ % leaf_size == 0) summarize_last_leaf(table);
  }
  /// A whole leaf at once, since its summary then stays in registers. One that is not full waits for seal().
  void summarize_last_leaf(const DispatchTable& table);

  [[gnu::always_inline]] TrackSummary summary_at(const DispatchTable& table, std::size_t i) const {
    if (!groups_.empty()) return groups_[i];
    if (!end_rows_.empty()) return TrackSummary::of(at(table, i));
    const RowIndex position = begin_rows_[i];
    return TrackSummary::of(table, table[position], position);
  }

  const Level& level(std::size_t height) const { return height == 0 ? leaves_ : levels_[height - 1]; }

  template <class Open, class Visit>
  void walk_level(const DispatchTable& table, TimeSpan span, std::size_t height, std::size_t first,
                  Open& open, Visit& visit) const {
    const Level& groups = level(height);
    const std::size_t last = std::min(first + fan_out, groups.size());
    for (std::size_t i = first; i < last && groups[i].begin <= span.end; ++i) {
      if (groups[i].end < span.begin || !open(groups[i])) continue;
      if (height > 0) {
        walk_level(table, span, height - 1, i * fan_out, open, visit);
      } else {
        walk_leaf(table, span, i, visit);
      }
    }
  }

  template <class Visit>
  void walk_leaf(const DispatchTable& table, TimeSpan span, std::size_t leaf, Visit& visit) const {
    const std::size_t last = std::min((leaf + 1) * leaf_size, size_);
    // Rows of one lane lie far apart in the table, so their cache misses should overlap.
    for (std::size_t i = leaf * leaf_size; i < last; ++i) __builtin_prefetch(&table[begin_rows_[i]]);
    for (std::size_t i = leaf * leaf_size; i < last; ++i) {
      const TrackSummary one = summary_at(table, i);
      if (one.begin <= span.end && one.end >= span.begin) visit(one);
    }
  }

  ChunkedVector<RowIndex> begin_rows_;
  ChunkedVector<RowIndex> end_rows_;  ///< Of unions only.
  std::vector<TrackSummary> groups_;  ///< Of a sketch only.
  Level leaves_;
  std::vector<Level> levels_;  ///< The last has one summary.
  std::size_t size_ = 0;
  std::size_t sealed_size_ = 0;
  Nanoseconds end_ = unknown_time;
};

}  // namespace ks
