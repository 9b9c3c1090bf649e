#include "widgets/plots/mark_set.h"

#include "widgets/plots/mark_plot.h"
#include "widgets/theme/theme.h"

#include <algorithm>
#include <utility>

namespace ks {
namespace {

constexpr double bold_ring_radius = 7;
constexpr double fine_ring_radius = 3.6;

}  // namespace

MarkSet::MarkSet(MarkPlot& plot, QCPAxis* key_axis, QCPAxis* value_axis, Shape shape, const QColor& color)
    : PlainPlottable(key_axis, value_axis), plot_(plot), shape_(shape), color_(color) {}

void MarkSet::set_size(double radius, double spread) {
  radius_ = radius;
  spread_ = spread;
}

template <class Visit>
void MarkSet::visit_within(const QRectF& area, Visit visit) const {
  // With a million marks, coordsToPixels() for each would take most of the time.
  const QCPRange keys = keyAxis()->range();
  const QCPRange values = valueAxis()->range();
  const double key_start = keyAxis()->coordToPixel(keys.lower);
  const double value_start = valueAxis()->coordToPixel(values.lower);
  const double per_key = (keyAxis()->coordToPixel(keys.upper) - key_start) / keys.size();
  const double per_value = (valueAxis()->coordToPixel(values.upper) - value_start) / values.size();
  const bool is_key_across = keyAxis()->orientation() == Qt::Horizontal;
  for (const PlotMark& mark : marks_) {
    const double along = key_start + (mark.key - keys.lower) * per_key + mark.jitter * spread_;
    const double across = value_start + (mark.value - values.lower) * per_value;
    const QPointF position = is_key_across ? QPointF(along, across) : QPointF(across, along);
    if (area.contains(position)) visit(mark, position);
  }
}

std::vector<const PlotMark*> MarkSet::marks_within(const QRectF& area) const {
  std::vector<const PlotMark*> found;
  visit_within(area & clipRect(), [&](const PlotMark& mark, QPointF) { found.push_back(&mark); });
  return found;
}

// One mark gets a bold ring. Rings that size around a whole group would hide it.
bool MarkSet::has_bold_rings() const {
  return plot_.selected().size() <= 8;
}

void MarkSet::draw(QCPPainter* painter) {
  const auto new_scatter = [&](double radius) {
    return plot_.is_crowded() ? Scatter(plot_.viewport().size(), radius) : Scatter();
  };
  const bool is_on_screen = !plot_.is_exporting();
  const bool has_selection = is_on_screen && plot_.selected().size() > 0;
  Scatter shown = new_scatter(radius_);
  rings_ = has_selection && !has_bold_rings() ? new_scatter(fine_ring_radius) : Scatter();
  placed_.clear();
  is_sorted_ = false;
  const QRect area = clipRect();
  visit_within(area.adjusted(-1, -1, 2, 2), [&](const PlotMark& mark, QPointF position) {
    const bool is_drawn = shown.add(position);
    const bool is_ringed =
        has_selection && plot_.selected().contains(plot_.origin_of(mark)) && rings_.add(position);
    if (is_drawn || is_ringed) placed_.push_back({position, &mark});
  });
  // A mark on an axis stays whole.
  painter->setClipRect(area.adjusted(-8, -8, 8, 8));
  shown.draw(*painter, scatter_style(shape_, radius_, color_));
}

std::span<const MarkSet::Placed> MarkSet::placed_between(double top, double bottom) const {
  const auto height = [](const Placed& placed) { return placed.position.y(); };
  if (!std::exchange(is_sorted_, true)) std::ranges::stable_sort(placed_, {}, height);
  return {std::ranges::lower_bound(placed_, top, {}, height),
          std::ranges::upper_bound(placed_, bottom, {}, height)};
}

void MarkSet::draw_selection(QCPPainter& painter) const {
  const bool is_bold = has_bold_rings();
  const QPen pen(is_bold ? theme().text : theme().accent, is_bold ? 2 : 1);
  const double radius = is_bold ? bold_ring_radius : std::max(fine_ring_radius, radius_ + 1.2);
  rings_.draw(painter, {QCPScatterStyle::ssCircle, pen, QBrush(), 2 * radius});
}

}  // namespace ks
