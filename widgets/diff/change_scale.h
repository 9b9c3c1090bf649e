// Places changes along an axis, so that a few large ones do not flatten all the rest.
#pragma once

#include <string>
#include <vector>

#include "engine/analysis/compare/comparison.h"
#include "widgets/plots/axis_ticks.h"
#include "widgets/plots/zoom.h"

namespace ks {

class ChangeScale {
 public:
  /// Covers these rows' changes, no change and the margin, and as much of their intervals as is reasonable.
  ChangeScale(const Comparison& comparison, const std::vector<std::size_t>& rows);

  /// A change beyond the range lands on its end.
  double position(double change) const;
  bool covers(double change) const { return change >= low_ && change <= high_; }
  /// Round changes between two positions.
  std::vector<Tick> ticks(double low, double high, double max_count) const;
  /// Its values are percentages.
  ZoomAxis zoom_axis(std::string name, QCPAxis* axis) const;
  /// Linear near zero and logarithmic far from it, in place of linear throughout.
  bool is_compressed() const { return is_compressed_; }

 private:
  double unbounded_position(double change) const;
  double change_at(double position) const;

  double low_;
  double high_;
  bool is_compressed_;
};

/// "+5%", "−0.5%", "0%" or "×10".
std::string change_tick_label(double change);
/// "+5.2%", "−12%" or "×10", for where there is little room. Only changes below `whole_from` get a decimal.
std::string short_change(double change, double whole_from);

}  // namespace ks
