#include "widgets/plots/mark_plot.h"

#include <algorithm>
#include <utility>

#include "widgets/theme/theme.h"

namespace ks {

MarkPlot::MarkPlot(QWidget* parent) : Plot(parent) {
  add_drawing(
      [this](QCPPainter& painter) { is_exporting() ? draw_marks(painter) : draw_with_selection(painter); },
      false);
  replot_timer_.setSingleShot(true);
  connect(&replot_timer_, &QTimer::timeout, this, [this] { replot(rpQueuedRefresh); });
  connect(this, &Plot::clicked, this, [this](QPointF position, Qt::KeyboardModifiers modifiers) {
    emit picked(origins_at(position), modifiers.testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier));
  });
}

void MarkPlot::show_selection(SelectedOrigins selected) {
  selected_ = std::move(selected);
  replot_soon();
}

std::optional<QPointF> MarkPlot::position_of(MeasurementId measurement) const {
  const auto found =
      std::ranges::find(marks_, measurement, [](const Mark& mark) { return mark.origin.measurement; });
  return found == marks_.end() ? std::nullopt : std::optional(found->position);
}

Scatter MarkPlot::new_scatter(double radius) const {
  return is_crowded_ ? Scatter(viewport().size(), radius) : Scatter();
}

void MarkPlot::place(const Mark& mark, Scatter& scatter) {
  const bool is_drawn = scatter.add(mark.position);
  if (is_exporting()) return;
  // A ring may be around a mark that others cover, and must still answer a hover.
  const bool is_ringed = selected_.contains(mark.origin) && rings_.add(mark.position);
  if (is_drawn || is_ringed) marks_.push_back(mark);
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

void MarkPlot::redraw(std::size_t mark_count) {
  constexpr std::size_t most_marks_drawn_singly = 5000;
  is_crowded_ = mark_count > most_marks_drawn_singly;
  marks_.clear();
  replot_soon();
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

// New data and its selection are drawn once. A crowded chart lets the rest of the window answer first.
void MarkPlot::replot_soon() {
  if (isVisible() && !replot_timer_.isActive()) replot_timer_.start(is_crowded_ ? 20 : 0);
}

void MarkPlot::draw_with_selection(QCPPainter& painter) {
  // One mark gets a bold ring. Rings that size around a whole group would hide it.
  const bool is_few = selected_.size() <= 8;
  const double radius = is_few ? 7 : 3.6;
  const QPen pen(is_few ? theme().text : theme().accent, is_few ? 2 : 1);
  marks_.clear();
  rings_ = is_few ? Scatter() : new_scatter(radius);
  draw_marks(painter);
  rings_.draw(painter, [&](QPainter& target, QPointF centre) {
    target.setPen(pen);
    target.setBrush(Qt::NoBrush);
    target.drawEllipse(centre, radius, radius);
  });
}

}  // namespace ks
