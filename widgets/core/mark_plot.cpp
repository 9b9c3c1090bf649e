#include "widgets/core/mark_plot.h"

#include <algorithm>

#include "widgets/theme/theme.h"

namespace ks {

MarkPlot::MarkPlot(QWidget* parent) : Plot(parent) {
  const auto draw = [this](QCPPainter& painter) {
    std::vector<Mark> marks = draw_marks(painter);
    if (is_exporting()) return;
    marks_ = std::move(marks);
    draw_selection(painter);
  };
  add_drawing(draw, false);
  connect(this, &Plot::clicked, this, [this](QPointF position, Qt::KeyboardModifiers modifiers) {
    emit picked(origins_at(position), modifiers.testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier));
  });
}

void MarkPlot::show_selection(const Selection& selection) {
  selected_ = MeasurementSet(selection.measurements);
  selected_dispatch_ = selection.dispatch;
  if (isVisible()) replot(rpQueuedReplot);
}

std::optional<QPointF> MarkPlot::position_of(MeasurementId measurement) const {
  const auto found =
      std::ranges::find(marks_, measurement, [](const Mark& mark) { return mark.origin.measurement; });
  return found == marks_.end() ? std::nullopt : std::optional(found->position);
}

std::vector<Origin> MarkPlot::origins_at(QPointF position) const {
  const Mark* mark = mark_at(position);
  return mark == nullptr ? std::vector<Origin>{} : std::vector{mark->origin};
}

const MarkPlot::Mark* MarkPlot::mark_at(QPointF position) const {
  constexpr double reach = 7;
  const auto squared_distance = [&](const Mark& mark) {
    return QPointF::dotProduct(mark.position - position, mark.position - position);
  };
  const auto nearest = std::ranges::min_element(marks_, {}, squared_distance);
  return nearest != marks_.end() && squared_distance(*nearest) <= reach * reach ? &*nearest : nullptr;
}

void MarkPlot::redraw() {
  marks_.clear();
  if (isVisible()) replot(rpQueuedRefresh);
}

void MarkPlot::mouseMoveEvent(QMouseEvent* event) {
  setCursor(mark_at(event->position()) != nullptr ? Qt::PointingHandCursor : Qt::ArrowCursor);
  Plot::mouseMoveEvent(event);
}

void MarkPlot::showEvent(QShowEvent* event) {
  // Nothing is drawn while hidden.
  replot(rpQueuedRefresh);
  Plot::showEvent(event);
}

void MarkPlot::draw_selection(QCPPainter& painter) const {
  // One mark gets a bold ring. Rings that size around a whole group would hide it.
  const bool is_few = selected_.size() <= 8;
  painter.setPen(QPen(is_few ? theme().text : theme().accent, is_few ? 2 : 1));
  painter.setBrush(Qt::NoBrush);
  const double radius = is_few ? 7 : 3.6;
  for (const Mark& mark : marks_) {
    const bool is_selected = selected_.contains(mark.origin.measurement) ||
                             (selected_dispatch_ && mark.origin.dispatch == selected_dispatch_);
    if (is_selected) painter.drawEllipse(mark.position, radius, radius);
  }
}

}  // namespace ks
