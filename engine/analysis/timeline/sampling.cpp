#include "engine/analysis/timeline/sampling.h"

#include <algorithm>

namespace ks {
namespace {

class ColumnScale {
 public:
  /// Detail finer than `grain` columns may be smeared.
  ColumnScale(const Viewport& viewport, int count, double grain = 1)
      : viewport_(viewport),
        count_(count),
        column_ns_(viewport.length_ns() / count),
        per_ns_(1 / column_ns_),
        grain_ns_(grain * column_ns_) {}

  double column_ns() const { return column_ns_; }
  /// In columns, and within the view.
  double x(Nanoseconds time) const {
    return std::clamp<double>(viewport_.offset_ns(time) * per_ns_, 0, count_);
  }
  int column(double x) const { return std::min(static_cast<int>(x), count_ - 1); }
  /// The span that is walked is rounded outwards, which matters when a nanosecond is many pixels wide.
  bool shows(const TrackSummary& summary) const {
    return viewport_.offset_ns(summary.end) >= 0 &&
           viewport_.offset_ns(summary.begin) <= viewport_.length_ns();
  }

  /// Whether looking inside would show nothing more: the group fits one grain, or fills a few evenly.
  bool blurs(const TrackSummary& group) const {
    const auto length = static_cast<double>(group.end - group.begin);
    return length <= grain_ns_ ||
           (length <= 4 * grain_ns_ && std::max(group.longest, group.widest_gap) <= grain_ns_);
  }

  /// Calls `visit(summary)` for the coarsest groups that blur, and for single intervals elsewhere.
  template <class Visit>
  void walk(const Track& track, const DispatchTable& table, Visit visit) const {
    const auto visit_shown = [&](const TrackSummary& summary) {
      if (shows(summary)) visit(summary);
    };
    const auto open = [&](const TrackSummary& group) {
      if (!blurs(group)) return true;
      visit_shown(group);
      return false;
    };
    track.walk(table, viewport_.span(), open, visit_shown);
  }

  /// Calls `visit(column, share)` with the share of the summary's span that each column holds.
  template <class Visit>
  void spread(const TrackSummary& summary, Visit visit) const {
    const double left = x(summary.begin);
    const double right = x(summary.end);
    const double width = static_cast<double>(summary.end - summary.begin) * per_ns_;
    if (right <= left) {
      if (left > 0 && left < count_) visit(column(left), 1.0);
      return;
    }
    for (int i = column(left); i < right; ++i)
      visit(i, (std::min<double>(right, i + 1) - std::max<double>(left, i)) / width);
  }

 private:
  Viewport viewport_;
  int count_;
  double column_ns_;
  double per_ns_;
  double grain_ns_;
};

/// Calls `visit(track)` for the tracks that add to a counter other than busy.
template <class Visit>
void for_each_source(const TimelineIndex& index, const DispatchTable& table, std::size_t device,
                     Counter counter, Visit visit) {
  for (const LaneId lane : index.devices()[device].lanes) {
    if (table.lanes[lane].activity != (counter == Counter::copy_rate ? Activity::copy : Activity::kernel))
      continue;
    for (const Track& track : index.tracks(lane)) {
      if (counter == Counter::latency ? track.summary().highest_latency >= 0 : track.summary().bytes > 0)
        visit(track);
    }
  }
}

/// A counter that sums many crowded tracks cannot show their single dispatches, so it need not read them.
double counter_grain(const TimelineIndex& index, const DispatchTable& table, std::size_t device,
                     Counter counter, TimeSpan span, int columns) {
  if (counter == Counter::busy) return 1;
  std::size_t tracks = 0;
  std::size_t rows = 0;
  for_each_source(index, table, device, counter, [&](const Track& track) {
    ++tracks;
    rows += track.count_beginning_before(table, span.end) - track.count_beginning_before(table, span.begin);
  });
  const bool is_crowded = rows > 6 * static_cast<std::size_t>(columns);
  return is_crowded ? std::clamp(static_cast<double>(tracks) / 2, 1.0, 16.0) : 1;
}

std::vector<double> sample_traffic(const TrafficIndex& traffic, const Viewport& viewport, int columns) {
  std::vector<double> values(columns);
  for (int i = 0; i < columns; ++i) {
    const Nanoseconds begin = viewport.time_at(1.0 * i / columns);
    values[i] =
        traffic.bytes_per_s(begin, std::max(begin + 1, viewport.time_at((i + 1.0) / columns))).value_or(-1);
  }
  return values;
}

}  // namespace

void sample_marks(const Track& track, const DispatchTable& table, const Viewport& viewport, int columns,
                  std::vector<Mark>& marks) {
  marks.clear();
  const ColumnScale scale(viewport, columns);
  float last_length = 0;
  scale.walk(track, table, [&](const TrackSummary& summary) {
    const int left = scale.column(scale.x(summary.begin));
    Mark mark{left, std::max(left + 1, (static_cast<int>(2 * scale.x(summary.end)) + 1) / 2),
              summary.longest_row, summary.longest_name};
    if (!marks.empty() && mark.left < marks.back().right) {
      Mark& last = marks.back();
      if (mark.right > last.right) {
        mark.left = last.right;
      } else if (summary.longest > last_length) {
        mark = {last.left, last.right, mark.row, mark.name};
        marks.pop_back();
      } else {
        return;
      }
    }
    marks.push_back(mark);
    last_length = summary.longest;
  });
}

bool has_counter(const TimelineIndex& index, const DispatchTable& table, std::size_t device,
                 Counter counter) {
  if (counter == Counter::busy) return !index.devices()[device].busy.track().empty();
  if (counter == Counter::dram) return !index.devices()[device].dram.empty();
  bool has_source = false;
  for_each_source(index, table, device, counter, [&](const Track&) { has_source = true; });
  return has_source;
}

std::vector<double> sample_counter(const TimelineIndex& index, const DispatchTable& table, std::size_t device,
                                   Counter counter, const Viewport& viewport, int columns) {
  if (counter == Counter::dram) return sample_traffic(index.devices()[device].dram, viewport, columns);
  const ColumnScale scale(viewport, columns,
                          counter_grain(index, table, device, counter, viewport.span(), columns));
  std::vector<double> values(columns, -1);
  const auto accumulate = [&](int column, double amount) {
    values[column] = std::max(values[column], 0.0) + amount;
  };
  if (counter == Counter::busy) {
    scale.walk(index.devices()[device].busy.track(), table, [&](const TrackSummary& summary) {
      const double busy = static_cast<double>(summary.busy) / scale.column_ns();
      scale.spread(summary, [&](int column, double share) { accumulate(column, busy * share); });
    });
    return values;
  }

  std::vector<double> busy_ns(columns);
  for_each_source(index, table, device, counter, [&](const Track& track) {
    scale.walk(track, table, [&](const TrackSummary& summary) {
      if (counter == Counter::latency) {
        scale.spread(summary, [&](int column, double) {
          values[column] = std::max<double>(values[column], summary.highest_latency);
        });
      } else if (summary.bytes > 0) {
        scale.spread(summary, [&](int column, double share) {
          accumulate(column, summary.bytes * share);
          busy_ns[column] += summary.busy_with_bytes * share;
        });
      }
    });
  });
  for (int i = 0; i < columns; ++i) {
    // More time than the column holds means that work ran side by side, and then its rates add up.
    if (busy_ns[i] > 0) values[i] *= 1e9 / std::min(busy_ns[i], scale.column_ns());
  }
  return values;
}

}  // namespace ks
