// Places changes along an axis, so that a few large ones do not flatten all the rest.
#pragma once

#include <string>
#include <vector>

#include "engine/analysis/compare/comparison.h"

namespace ks {

class ChangeScale {
 public:
  ChangeScale() = default;
  /// Covers these rows' changes, no change and the margin, and as much of their intervals as is reasonable.
  ChangeScale(const Comparison& comparison, const std::vector<std::size_t>& rows, double low_pixel,
              double high_pixel);

  /// A change beyond the range lands on its end.
  double pixel(double change) const;
  bool covers(double change) const { return change >= low_ && change <= high_; }
  /// Round changes, zero among them, at least `spacing` pixels apart.
  std::vector<double> ticks(double spacing) const;
  /// Linear near zero and logarithmic far from it, in place of linear throughout.
  bool is_compressed() const { return is_compressed_; }

 private:
  double position(double change) const;

  double low_ = -1;
  double high_ = 1;
  double low_pixel_ = 0;
  double high_pixel_ = 1;
  bool is_compressed_ = false;
};

/// "+5%", "−0.5%", "0%" or "×10".
std::string change_tick_label(double change);
/// "+5.2%", "−12%" or "×10", for where there is little room. Only changes below `whole_from` get a decimal.
std::string short_change(double change, double whole_from);

}  // namespace ks
