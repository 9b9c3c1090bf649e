#include "widgets/diff/intervals.h"

#include <algorithm>

namespace ks {

void Intervals::add(double key, const ChangeEstimate& estimate, const ChangeScale& scale) {
  intervals_.push_back({key,
                        {scale.position(estimate.low), scale.position(estimate.high)},
                        !scale.covers(estimate.low),
                        !scale.covers(estimate.high)});
}

void Intervals::draw(QCPPainter* painter) {
  painter->setPen(mPen);
  const QCPRange keys = keyAxis()->range();
  const double keys_per_pixel = std::abs(keyAxis()->pixelToCoord(1) - keyAxis()->pixelToCoord(0));
  auto next = std::ranges::lower_bound(intervals_, keys.lower, {}, &Interval::key);
  while (next != intervals_.end() && next->key <= keys.upper) {
    Interval merged = *next++;
    for (; next != intervals_.end() && next->key - merged.key < keys_per_pixel; ++next) {
      merged.positions.expand(next->positions);
      merged.is_open_below |= next->is_open_below;
      merged.is_open_above |= next->is_open_above;
    }
    draw_interval(*painter, merged);
  }
}

void Intervals::draw_interval(QCPPainter& painter, const Interval& interval) const {
  const QCPVector2D low(coordsToPixels(interval.key, interval.positions.lower));
  const QCPVector2D high(coordsToPixels(interval.key, interval.positions.upper));
  painter.drawLine(low.toPointF(), high.toPointF());
  const double size = 1.5 * mPen.widthF() + 2;
  const QCPLineEnding arrow(QCPLineEnding::esLineArrow, 1.6 * size, size);
  if (interval.is_open_below) arrow.draw(&painter, low, low - high);
  if (interval.is_open_above) arrow.draw(&painter, high, high - low);
}

}  // namespace ks
