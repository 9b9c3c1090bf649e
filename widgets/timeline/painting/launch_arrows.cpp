#include "widgets/timeline/painting/launch_arrows.h"

#include <QPainter>

namespace ks {

void paint_launch_arrow(QPainter& painter, const Scene& scene, std::size_t row, const QColor& color) {
  const HostEventId call = scene.host == nullptr ? HostEventId::none : scene.host->origins.call_of(row);
  if (call == HostEventId::none) return;
  const QRect from = scene.of_host().dispatch_rect(index_of(call));
  const QRect to = scene.dispatch_rect(row);
  if (!from.isValid() || !to.isValid()) return;
  const bool is_upward = to.y() < from.y();
  const QLineF shaft(QPointF(to.x(), is_upward ? to.bottom() + 1 : to.y()),
                     QPointF(from.x(), is_upward ? from.y() : from.bottom() + 1));
  const auto barb = [&](double degrees) {
    return shaft.p1() + QLineF::fromPolar(8, shaft.angle() + degrees).p2();
  };
  painter.save();
  painter.setClipRect(scene.plot, painter.hasClipping() ? Qt::IntersectClip : Qt::ReplaceClip);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(color, 1));
  painter.setBrush(color);
  painter.drawLine(shaft);
  painter.drawPolygon(QPolygonF({shaft.p1(), barb(20), barb(-20)}));
  painter.restore();
}

void paint_launch_arrows(QPainter& painter, const Scene& scene) {
  constexpr std::size_t most_arrows = 40;
  if (scene.host == nullptr || scene.host->index.empty()) return;
  const TimeSpan span = scene.view.span();
  std::vector<std::size_t> rows;
  for (const Band& band : scene.layout.bands()) {
    if (band.counter || band.is_host || scene.table().lanes[band.lane].activity == Activity::range) continue;
    for (const Track& track : scene.index.tracks(band.lane)) {
      const std::size_t first = track.count_beginning_before(scene.table(), span.begin);
      const std::size_t last = track.count_beginning_before(scene.table(), span.end);
      if (rows.size() + (last - first) > most_arrows) return;
      for (std::size_t i = first; i < last; ++i) rows.push_back(track.at(scene.table(), i).begin_row);
    }
  }
  for (const std::size_t row : rows) {
    // From a launch that is out of view, an arrow would seem to begin at the edge.
    if (scene.table()[row].queued >= span.begin) paint_launch_arrow(painter, scene, row, theme().axis);
  }
}

}  // namespace ks
