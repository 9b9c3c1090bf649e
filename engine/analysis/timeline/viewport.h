// The stretch of time on screen, and how it maps to pixels.
#pragma once

#include <string>
#include <vector>

#include "engine/analysis/timeline/time_span.h"

namespace ks {

/// Its begin is a whole time plus a fraction, as a double alone cannot count nanoseconds from the epoch.
class Viewport {
 public:
  static constexpr double shortest_ns = 10;

  Viewport() = default;
  /// Shows `span`, and `margin` times its length on either side.
  static Viewport around(TimeSpan span, double margin = 0);
  /// Shows everything, with a small margin.
  static Viewport fitting(TimeSpan extent);

  double length_ns() const { return length_ns_; }
  /// 0 at the left edge and 1 at the right.
  double fraction_at(Nanoseconds time) const { return offset_ns(time) / length_ns_; }
  double offset_ns(Nanoseconds time) const { return static_cast<double>(time - origin_) - fraction_ns_; }
  Nanoseconds time_at(double fraction) const;
  /// Rounded outwards.
  TimeSpan span() const;

  /// Multiplies the length, and keeps the time at `anchor` where it is.
  Viewport zoomed(double factor, double anchor) const;
  /// Moves later by a fraction of the length.
  Viewport panned(double fraction) const;
  /// Moves so that `time` is at `fraction`.
  Viewport placing(Nanoseconds time, double fraction) const;
  /// The nearest viewport within fitting(extent).
  Viewport limited_to(TimeSpan extent) const;

  bool operator==(const Viewport&) const = default;

 private:
  Viewport(Nanoseconds origin, double offset_ns, double length_ns);

  Nanoseconds origin_ = 0;
  double fraction_ns_ = 0;
  double length_ns_ = shortest_ns;
};

struct TimeTick {
  Nanoseconds time = 0;
  std::string label;
};

struct TimeRuler {
  /// When zoomed far in, the digits that all ticks share, such as "1.234 s +".
  std::string base;
  std::vector<TimeTick> ticks;
};

/// At most `most_ticks` round times, counted from `zero`.
TimeRuler make_ruler(const Viewport& viewport, Nanoseconds zero, double most_ticks);

/// Every digit that is not a trailing zero, in groups of three: "1.234 500 67 s".
std::string format_exact_time(Nanoseconds time);

}  // namespace ks
