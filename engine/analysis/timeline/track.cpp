#include "engine/analysis/timeline/track.h"

#include <algorithm>
#include <numeric>

namespace ks {

Track Track::of_groups(DispatchTable& table, LaneId lane, std::span<const TrackSummary> groups) {
  Track track;
  track.groups_.assign(groups.begin(), groups.end());
  for (TrackSummary& group : track.groups_) {
    Dispatch row{.begin = group.begin, .end = group.end, .name = group.longest_name, .lane = lane};
    if (group.highest_latency >= 0) {
      const auto latency =
          static_cast<Nanoseconds>(std::min(group.highest_latency, static_cast<float>(max_time)));
      row.queued = std::max(group.begin - latency, -max_time);
    }
    group.longest_row = static_cast<RowIndex>(table.size());
    table.push_back(row);
    track.append_row(table, row, group.longest_row);
  }
  track.seal(table);
  return track;
}

void Track::truncate(const DispatchTable& table, std::size_t count) {
  if (count >= size_) return;
  begin_rows_.truncate(count);
  end_rows_.truncate(count);
  leaves_.truncate(count / leaf_size);
  const std::size_t summarized = leaves_.size() * leaf_size;
  size_ = count;
  sealed_size_ = std::min(sealed_size_, summarized == 0 ? 0 : summarized - 1);
  end_ = leaves_.empty() ? unknown_time : leaves_.back().end;
  for (std::size_t i = summarized; i < count; ++i) end_ = std::max(end_, at(table, i).end);
}

[[gnu::flatten]] void Track::summarize_last_leaf(const DispatchTable& table) {
  const std::size_t leaf = (size_ - 1) / leaf_size;
  const auto summarize = [&](auto summary_of) {
    TrackSummary summary = summary_of(0);
    for (std::size_t i = 1; i < size_ - leaf * leaf_size; ++i) summary.add(summary_of(i));
    leaves_.truncate(leaf);
    leaves_.push_back(summary);
  };
  if (end_rows_.empty() && groups_.empty()) {
    static_assert(ChunkedVector<RowIndex>::chunk_size % leaf_size == 0, "a leaf's rows must be contiguous");
    const RowIndex* rows = &begin_rows_[leaf * leaf_size];
    summarize([&](std::size_t i) { return TrackSummary::of(table, table[rows[i]], rows[i]); });
  } else {
    summarize([&](std::size_t i) { return summary_at(table, leaf * leaf_size + i); });
  }
}

void Track::seal(const DispatchTable& table) {
  if (sealed_size_ == size_ && !empty()) return;
  if (size_ % leaf_size != 0) summarize_last_leaf(table);
  std::size_t first_stale = sealed_size_ / leaf_size;
  std::size_t height = 0;
  for (; level(height).size() > 1; ++height) {
    if (height == levels_.size()) levels_.emplace_back();
    const Level& below = level(height);
    Level& above = levels_[height];
    first_stale = std::min(first_stale / fan_out, above.size());
    above.truncate(first_stale);
    for (std::size_t i = first_stale * fan_out; i < below.size(); ++i) {
      if (i % fan_out == 0) {
        above.push_back(below[i]);
      } else {
        above.back().add(below[i]);
      }
    }
  }
  levels_.resize(height);
  sealed_size_ = size_;
}

Interval Track::at(const DispatchTable& table, std::size_t i) const {
  const RowIndex begin_row = begin_rows_[i];
  const RowIndex end_row = end_rows_.empty() ? begin_row : end_rows_[i];
  return {table[begin_row].begin, table[end_row].end, begin_row, end_row};
}

std::size_t Track::count_beginning_before(const DispatchTable& table, Nanoseconds time) const {
  std::size_t low = 0;
  for (std::size_t high = size_; low < high;) {
    const std::size_t middle = std::midpoint(low, high);
    if (table[begin_rows_[middle]].begin < time) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

}  // namespace ks
