#include "widgets/theme/marker.h"

#include <QPainter>
#include <QPolygonF>
#include <array>

namespace ks {

Shape series_shape(std::size_t index) {
  constexpr std::array shapes{Shape::circle,        Shape::square, Shape::triangle_up, Shape::diamond,
                              Shape::triangle_down, Shape::cross,  Shape::plus};
  return shapes[index % shapes.size()];
}

Shape verdict_shape(Verdict verdict) {
  switch (verdict) {
    case Verdict::faster: return Shape::triangle_down;
    case Verdict::slower: return Shape::triangle_up;
    case Verdict::same: return Shape::circle;
    case Verdict::unsure: break;
  }
  return Shape::ring;
}

void draw_marker(QPainter& painter, QPointF centre, Shape shape, double radius, const QColor& color) {
  const bool is_outline = shape == Shape::cross || shape == Shape::plus || shape == Shape::ring;
  painter.setPen(is_outline ? QPen(color, std::max(1.2, radius * 0.42)) : QPen(Qt::NoPen));
  painter.setBrush(is_outline ? QBrush() : QBrush(color));
  // The factors give the shapes about the same weight to the eye.
  const auto at = [&](double x, double y) { return centre + QPointF(x, y) * radius; };
  switch (shape) {
    case Shape::circle: painter.drawEllipse(centre, radius, radius); break;
    case Shape::ring: painter.drawEllipse(centre, radius * 0.85, radius * 0.85); break;
    case Shape::square: painter.drawRect(QRectF(at(-0.88, -0.88), at(0.88, 0.88))); break;
    case Shape::triangle_up:
      painter.drawPolygon(QPolygonF{at(0, -1.3), at(1.2, 0.85), at(-1.2, 0.85)});
      break;
    case Shape::triangle_down:
      painter.drawPolygon(QPolygonF{at(0, 1.3), at(1.2, -0.85), at(-1.2, -0.85)});
      break;
    case Shape::diamond:
      painter.drawPolygon(QPolygonF{at(0, -1.3), at(1.3, 0), at(0, 1.3), at(-1.3, 0)});
      break;
    case Shape::cross:
      painter.drawLine(at(-0.8, -0.8), at(0.8, 0.8));
      painter.drawLine(at(-0.8, 0.8), at(0.8, -0.8));
      break;
    case Shape::plus:
      painter.drawLine(at(-1, 0), at(1, 0));
      painter.drawLine(at(0, -1), at(0, 1));
      break;
  }
}

}  // namespace ks
