// One row of the timeline: intervals in order of time, under a pyramid of summaries.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/analysis/time_span.h"
#include "engine/analysis/timeline/chunked_vector.h"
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

/// The longest interval that touches `span`.
std::optional<RowIndex> longest_row_in(const Track& track, const DispatchTable& table, TimeSpan span);
/// For a track without overlaps: how much of `span` its intervals cover.
Nanoseconds busy_time_in(const Track& track, const DispatchTable& table, TimeSpan span);
/// The whole of each gap between intervals that reaches into `span` and is at least `shortest` long.
std::vector<TimeSpan> gaps_in(const Track& track, const DispatchTable& table, TimeSpan span,
                              Nanoseconds shortest);
std::optional<TimeSpan> longest_gap_in(const Track& track, const DispatchTable& table, TimeSpan span);

}  // namespace ks
