// The shapes of marks, so that nothing is told apart by colour alone.
#pragma once

#include <QColor>
#include <QPointF>
#include <cstdint>

#include "engine/model/paired_verdict.h"

class QCPPainter;
class QCPScatterStyle;

namespace ks {

enum class Shape : std::uint8_t { circle, square, triangle_up, diamond, triangle_down, cross, plus, ring };

/// Cycles with another period than the palette, so that 56 series all differ.
Shape series_shape(std::size_t index);
/// Faster points down, slower up; same is a circle, and unsure an open ring.
Shape verdict_shape(Verdict verdict);

QCPScatterStyle scatter_style(Shape shape, double radius, const QColor& color);
/// Changes the painter's pen and brush.
void draw_marker(QCPPainter& painter, QPointF centre, Shape shape, double radius, const QColor& color);

}  // namespace ks
