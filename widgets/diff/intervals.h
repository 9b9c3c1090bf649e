// The intervals of a comparison's rows. Unlike QCPErrorBars, it marks one that goes on past the scale, and
// costs by the pixels of the key axis.
#pragma once

#include <vector>

#include "widgets/diff/change_scale.h"
#include "widgets/plots/plain_plottable.h"

namespace ks {

class Intervals : public PlainPlottable {
 public:
  using PlainPlottable::PlainPlottable;

  /// By rising key.
  void add(double key, const ChangeEstimate& estimate, const ChangeScale& scale);

 protected:
  void draw(QCPPainter* painter) override;

 private:
  struct Interval {
    double key;
    QCPRange positions;
    bool is_open_below;
    bool is_open_above;
  };

  void draw_interval(QCPPainter& painter, const Interval& interval) const;

  std::vector<Interval> intervals_;
};

}  // namespace ks
