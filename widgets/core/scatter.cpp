#include "widgets/core/scatter.h"

#include <QImage>
#include <QPaintEngine>
#include <QPainter>
#include <QtMath>
#include <algorithm>

namespace ks {

Scatter::Scatter(QSize area, double radius)
    : cell_side_(std::max(radius * 1.4, 2.0)),
      columns_(qCeil(area.width() / cell_side_)),
      rows_(qCeil(area.height() / cell_side_)),
      is_cell_taken_(static_cast<std::size_t>(columns_) * rows_) {}

bool Scatter::add(QPointF centre) {
  if (cell_side_ > 0) {
    const QPointF cell = centre / cell_side_;
    const bool is_inside = cell.x() >= 0 && cell.x() < columns_ && cell.y() >= 0 && cell.y() < rows_;
    if (!is_inside) return false;
    const std::size_t index =
        static_cast<std::size_t>(cell.y()) * columns_ + static_cast<std::size_t>(cell.x());
    if (is_cell_taken_[index]) return false;
    is_cell_taken_[index] = true;
  }
  centres_.push_back(centre);
  return true;
}

void Scatter::draw(QPainter& painter, const DrawMark& draw_mark) const {
  constexpr std::size_t many = 100;
  if (cell_side_ > 0 && centres_.size() > many && painter.paintEngine()->type() == QPaintEngine::Raster) {
    stamp(painter, draw_mark);
  } else {
    for (const QPointF centre : centres_) draw_mark(painter, centre);
  }
}

void Scatter::draw(QPainter& painter, Shape shape, double radius, const QColor& color) const {
  draw(painter, [&](QPainter& target, QPointF centre) { draw_marker(target, centre, shape, radius, color); });
}

// Copying a small picture to whole pixels is far quicker than smoothing each mark's outline.
void Scatter::stamp(QPainter& painter, const DrawMark& draw_mark) const {
  const QTransform to_pixels = painter.deviceTransform();
  const double scale = to_pixels.m11();
  const int reach = qCeil((cell_side_ + 1) * scale);
  QImage picture(2 * reach, 2 * reach, QImage::Format_ARGB32_Premultiplied);
  picture.fill(Qt::transparent);
  {
    QPainter on_picture(&picture);
    on_picture.setRenderHint(QPainter::Antialiasing);
    on_picture.translate(reach, reach);
    on_picture.scale(scale, scale);
    draw_mark(on_picture, {});
  }
  painter.save();
  painter.setTransform(to_pixels.inverted(), true);
  for (const QPointF centre : centres_) {
    painter.drawImage(to_pixels.map(centre).toPoint() - QPoint(reach, reach), picture);
  }
  painter.restore();
}

}  // namespace ks
