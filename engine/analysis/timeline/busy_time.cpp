#include "engine/analysis/timeline/busy_time.h"

#include <algorithm>

namespace ks {
namespace {

/// Calls `visit(gap)` for at least those gaps in the span that are no shorter than `shortest` at the time.
template <class Visit>
void visit_gaps(const Track& track, const DispatchTable& table, TimeSpan span, const Nanoseconds& shortest,
                Visit visit) {
  if (track.empty()) return;
  // The gaps at the edges end at intervals outside the span.
  const std::size_t before = track.count_beginning_before(table, span.begin + 1);
  const std::size_t after = track.count_beginning_before(table, span.end);
  const TimeSpan reach{before == 0 ? span.begin : track.at(table, before - 1).begin,
                       after == track.size() ? span.end : track.at(table, after).begin};
  std::optional<Nanoseconds> last_end;
  const auto pass = [&](const TrackSummary& summary) {
    if (last_end && summary.begin > *last_end && span.overlaps(*last_end, summary.begin))
      visit(TimeSpan{*last_end, summary.begin});
    last_end = summary.end;
  };
  const auto open = [&](const TrackSummary& group) {
    const bool may_hold_one = group.widest_gap >= static_cast<float>(shortest);
    if (!may_hold_one) pass(group);
    return may_hold_one;
  };
  track.walk(table, reach, open, pass);
}

}  // namespace

Nanoseconds busy_time_in(const Track& track, const DispatchTable& table, TimeSpan span) {
  Nanoseconds busy = 0;
  const auto open = [&](const TrackSummary& group) {
    const bool is_inside = group.begin >= span.begin && group.end <= span.end;
    if (is_inside) busy += group.busy;
    return !is_inside;
  };
  track.walk(table, span, open, [&](const TrackSummary& one) {
    busy += std::min(one.end, span.end) - std::max(one.begin, span.begin);
  });
  return busy;
}

std::vector<TimeSpan> gaps_in(const Track& track, const DispatchTable& table, TimeSpan span,
                              Nanoseconds shortest) {
  std::vector<TimeSpan> gaps;
  visit_gaps(track, table, span, shortest, [&](TimeSpan gap) {
    if (gap.length() >= shortest) gaps.push_back(gap);
  });
  return gaps;
}

std::optional<TimeSpan> longest_gap_in(const Track& track, const DispatchTable& table, TimeSpan span) {
  std::optional<TimeSpan> longest;
  Nanoseconds to_beat = 1;
  visit_gaps(track, table, span, to_beat, [&](TimeSpan gap) {
    const TimeSpan inside{std::max(gap.begin, span.begin), std::min(gap.end, span.end)};
    if (inside.length() < to_beat) return;
    longest = inside;
    to_beat = inside.length() + 1;
  });
  return longest;
}

}  // namespace ks
