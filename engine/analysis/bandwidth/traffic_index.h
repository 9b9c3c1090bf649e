// Running totals of a device's sampled DRAM traffic, so that a pixel's bandwidth costs two searches.
#pragma once

#include <deque>
#include <optional>

#include "engine/model/metric_track.h"

namespace ks {

class TrafficIndex {
 public:
  /// Takes in the points that the track has gained. One that goes back in time is left out.
  void extend(const MetricTrack& track);

  bool empty() const { return entries_.empty(); }
  /// Over the part of the span that was sampled. Empty if there is none.
  std::optional<double> bytes_per_s(Nanoseconds begin, Nanoseconds end) const;

 private:
  struct Totals {
    double bytes = 0;
    Nanoseconds sampled_ns = 0;
  };
  struct Entry {
    TrackPoint point;
    Totals before;

    Totals up_to(Nanoseconds time) const;
  };

  Totals up_to(Nanoseconds time) const;

  std::deque<Entry> entries_;
  std::size_t points_seen_ = 0;
};

}  // namespace ks
