#include "widgets/theme/marker.h"

#include <qcustomplot.h>

#include <algorithm>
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

QCPScatterStyle scatter_style(Shape shape, double radius, const QColor& color) {
  // The factors give the shapes about the same weight to the eye.
  const auto filled = [&](QCPScatterStyle::ScatterShape outline, double factor) {
    QCPScatterStyle style(outline, color, color, radius * factor);
    // Given to the constructor, no pen would mean the plottable's.
    style.setPen(Qt::NoPen);
    return style;
  };
  const auto stroked = [&](QCPScatterStyle::ScatterShape outline, double factor) {
    return QCPScatterStyle(outline, QPen(color, std::max(1.2, radius * 0.42)), QBrush(), radius * factor);
  };
  switch (shape) {
    case Shape::square: return filled(QCPScatterStyle::ssSquare, 1.76);
    case Shape::triangle_up: return filled(QCPScatterStyle::ssTriangle, 2.45);
    case Shape::triangle_down: return filled(QCPScatterStyle::ssTriangleInverted, 2.45);
    case Shape::diamond: return filled(QCPScatterStyle::ssDiamond, 2.6);
    case Shape::cross: return stroked(QCPScatterStyle::ssCross, 1.6);
    case Shape::plus: return stroked(QCPScatterStyle::ssPlus, 2);
    case Shape::ring: return stroked(QCPScatterStyle::ssCircle, 1.7);
    case Shape::circle: break;
  }
  return filled(QCPScatterStyle::ssCircle, 2);
}

void draw_marker(QCPPainter& painter, QPointF centre, Shape shape, double radius, const QColor& color) {
  const QCPScatterStyle style = scatter_style(shape, radius, color);
  style.applyTo(&painter, {});
  style.drawShape(&painter, centre);
}

}  // namespace ks
