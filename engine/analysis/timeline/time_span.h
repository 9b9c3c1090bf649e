// A stretch of the timeline, and arithmetic on times that cannot overflow.
#pragma once

#include <algorithm>
#include <limits>
#include <numeric>

#include "engine/base/units.h"

namespace ks {

struct TimeSpan {
  Nanoseconds begin = 0;
  Nanoseconds end = 0;

  Nanoseconds length() const { return end - begin; }
  /// Work of no length overlaps a span that holds its instant. Other work must reach inside.
  bool overlaps(Nanoseconds from, Nanoseconds to) const {
    return from == to ? begin <= from && from <= end : from < end && to > begin;
  }
  TimeSpan joined(TimeSpan other) const { return {std::min(begin, other.begin), std::max(end, other.end)}; }
  bool operator==(const TimeSpan&) const = default;
};

/// For durations, which are never negative.
inline Nanoseconds saturating_sum(Nanoseconds a, Nanoseconds b) {
  return a + std::min(b, std::numeric_limits<Nanoseconds>::max() - a);
}

/// The median to the nearest nanosecond. Reorders the values, of which there must be at least one.
template <class Iterator>
Nanoseconds median_time(Iterator first, Iterator last) {
  const auto middle = first + (last - first) / 2;
  std::nth_element(first, middle, last);
  if ((last - first) % 2 == 1) return *middle;
  return std::midpoint(*middle, *std::max_element(first, middle));
}

}  // namespace ks
