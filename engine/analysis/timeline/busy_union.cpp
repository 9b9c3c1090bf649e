#include "engine/analysis/timeline/busy_union.h"

namespace ks {

/// Profilers report work in order of its end. Read backwards, such a list is united in one pass, and any
/// other at least gets no longer.
void BusyUnion::join_added() {
  if (added_.empty()) return;
  auto joined = added_.end();
  Interval open = added_.back();
  for (auto earlier = added_.rbegin() + 1; earlier != added_.rend(); ++earlier) {
    if (earlier->end < open.begin || earlier->end > open.end) {
      *--joined = open;
      open = *earlier;
    }
    // Which begins first cannot be predicted, so this is chosen with a mask and not with a branch.
    const RowIndex takes_earlier = earlier->begin <= open.begin ? ~0U : 0U;
    open.begin_row ^= (open.begin_row ^ earlier->begin_row) & takes_earlier;
    open.begin = std::min(open.begin, earlier->begin);
  }
  *--joined = open;
  for (; joined != added_.end(); ++joined) add_to_recent(*joined);
  added_.clear();
}

void BusyUnion::add_to_recent(const Interval& interval) {
  if (recent_.empty() || interval.begin > recent_.back().end) {
    recent_.push_back(interval);
  } else if (interval.begin >= recent_.back().begin) {
    widen(recent_.back(), interval);
  } else {
    insert_among_recent(interval);
  }
}

void BusyUnion::insert_among_recent(const Interval& interval) {
  constexpr std::ptrdiff_t farthest_back = 32;
  auto next = recent_.end();
  for (; next != recent_.begin() && (next - 1)->begin > interval.begin; --next) {
    if (recent_.end() - next == farthest_back) return late_.add(interval);
  }
  const bool joins_previous = next != recent_.begin() && (next - 1)->end >= interval.begin;
  const auto merged = joins_previous ? next - 1 : recent_.insert(next, interval);
  widen(*merged, interval);
  for (next = merged + 1; next != recent_.end() && next->begin <= merged->end; ++next) widen(*merged, *next);
  recent_.erase(merged + 1, next);
}

bool BusyUnion::commit(const DispatchTable& table, std::size_t allowance) {
  join_added();
  auto next = recent_.begin();
  for (; next != recent_.end() && next->begin <= track_.end(); ++next) late_.add(*next);
  const bool is_complete = merge_late(table, allowance);
  for (; next != recent_.end() && next->begin <= track_.end(); ++next) late_.add(*next);
  for (; next != recent_.end(); ++next) track_.append_union(table, *next);
  recent_.clear();
  return is_complete && merge_late(table, allowance);
}

bool BusyUnion::merge_late(const DispatchTable& table, std::size_t allowance) {
  if (late_.empty()) return true;
  // The interval before the earliest late one may reach into it.
  const std::size_t kept =
      std::max<std::size_t>(track_.count_beginning_before(table, late_.earliest()), 1) - 1;
  if (!late_.is_worth_redoing(track_.size() - kept, allowance)) return false;

  std::vector<Interval> redone;
  redone.reserve(track_.size() - kept);
  for (std::size_t i = kept; i < track_.size(); ++i) redone.push_back(track_.at(table, i));
  track_.truncate(table, kept);
  redone = late_.merged_with(std::move(redone));
  Interval open = redone.front();
  for (const Interval& interval : redone) {
    if (interval.begin > open.end) track_.append_union(table, std::exchange(open, interval));
    widen(open, interval);
  }
  track_.append_union(table, open);
  return true;
}

}  // namespace ks
