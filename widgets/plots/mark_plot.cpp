#include "widgets/plots/mark_plot.h"

#include <utility>

#include "widgets/theme/theme.h"

namespace ks {

MarkPlot::MarkPlot(QWidget* parent) : Plot(parent) {
  setAutoAddPlottableToLegend(false);
  add_overlay([this](QCPPainter& painter) {
    for (const MarkSet* set : mark_sets_) set->draw_selection(painter);
  });
  replot_timer_.setSingleShot(true);
  connect(&replot_timer_, &QTimer::timeout, this, [this] { replot(rpQueuedRefresh); });
  connect(this, &Plot::clicked, this, [this](QPointF position, Qt::KeyboardModifiers modifiers) {
    emit picked(origins_at(position), modifiers.testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier));
  });
  connect(selectionRect(), &QCPSelectionRect::accepted, this,
          [this](const QRect& area) { emit picked(origins_within(area.normalized()), true); });
}

void MarkPlot::show_selection(SelectedOrigins selected) {
  selected_ = std::move(selected);
  replot_soon();
}

std::optional<QPointF> MarkPlot::position_of(MeasurementId measurement) const {
  for (const MarkSet* set : mark_sets_) {
    for (const auto& [position, mark] : set->placed()) {
      if (origin_of(*mark).measurement == measurement) return position;
    }
  }
  return std::nullopt;
}

MarkSet& MarkPlot::add_marks(QCPAxis* key_axis, QCPAxis* value_axis, Shape shape, const QColor& color) {
  return *mark_sets_.emplace_back(new MarkSet(*this, key_axis, value_axis, shape, color));
}

std::vector<Origin> MarkPlot::origins_at(QPointF position) const {
  const PlotMark* mark = mark_at(position);
  return mark == nullptr ? std::vector<Origin>{} : std::vector{origin_of(*mark)};
}

const PlotMark* MarkPlot::mark_at(QPointF position) const {
  const PlotMark* nearest = nullptr;
  double least = 7 * 7;
  for (const MarkSet* set : mark_sets_) {
    for (const auto& [centre, mark] : set->placed_between(position.y() - 7, position.y() + 7)) {
      const double squared_distance = QPointF::dotProduct(centre - position, centre - position);
      if (squared_distance >= least) continue;
      least = squared_distance;
      nearest = mark;
    }
  }
  return nearest;
}

std::vector<Origin> MarkPlot::origins_within(const QRect& area) const {
  std::vector<Origin> origins;
  for (const MarkSet* set : mark_sets_) {
    for (const PlotMark* mark : set->marks_within(area)) origins.push_back(origin_of(*mark));
  }
  return origins;
}

void MarkPlot::redraw(std::size_t mark_count, std::size_t most_drawn_singly) {
  is_crowded_ = mark_count > most_drawn_singly;
  depopulate();
  replot_soon();
}

void MarkPlot::depopulate() {
  mark_sets_.clear();
  clearPlottables();
  clearItems();
  is_populated_ = false;
}

void MarkPlot::ensure_populated() {
  if (!std::exchange(is_populated_, true)) populate();
}

void MarkPlot::apply_theme() {
  Plot::apply_theme();
  depopulate();
}

void MarkPlot::updateLayout() {
  ensure_populated();
  Plot::updateLayout();
}

void MarkPlot::mousePressEvent(QMouseEvent* event) {
  setSelectionRectMode(event->modifiers().testFlag(Qt::ShiftModifier) ? QCP::srmCustom : QCP::srmNone);
  selectionRect()->setPen(QPen(theme().accent, 1, Qt::DashLine));
  Plot::mousePressEvent(event);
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

}  // namespace ks
