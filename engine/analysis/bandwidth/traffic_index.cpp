#include "engine/analysis/bandwidth/traffic_index.h"

#include <algorithm>

namespace ks {

void TrafficIndex::extend(const MetricTrack& track) {
  for (; points_seen_ < track.points.size(); ++points_seen_) {
    const TrackPoint& point = track.points[points_seen_];
    if (entries_.empty()) {
      entries_.push_back({point});
    } else if (point.time >= entries_.back().point.time) {
      entries_.push_back({point, entries_.back().up_to(point.time)});
    }
  }
}

std::optional<double> TrafficIndex::bytes_per_s(Nanoseconds begin, Nanoseconds end) const {
  const Totals first = up_to(begin);
  const Totals last = up_to(end);
  if (last.sampled_ns <= first.sampled_ns) return std::nullopt;
  return std::max(0.0, last.bytes - first.bytes) * 1e9 /
         static_cast<double>(last.sampled_ns - first.sampled_ns);
}

TrafficIndex::Totals TrafficIndex::Entry::up_to(Nanoseconds time) const {
  if (point.value < 0) return before;
  const Nanoseconds length = time - point.time;
  return {before.bytes + point.value * static_cast<double>(length) / 1e9, before.sampled_ns + length};
}

TrafficIndex::Totals TrafficIndex::up_to(Nanoseconds time) const {
  const auto after =
      std::ranges::upper_bound(entries_, time, {}, [](const Entry& entry) { return entry.point.time; });
  if (after == entries_.begin()) return {};
  return after == entries_.end() ? entries_.back().before : std::prev(after)->up_to(time);
}

}  // namespace ks
