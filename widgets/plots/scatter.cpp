#include "widgets/plots/scatter.h"

#include <QImage>
#include <QPaintEngine>
#include <QtMath>
#include <algorithm>

namespace ks {

Scatter::Scatter(QSize area, double radius)
    : cells_per_pixel_(1 / std::max(radius * 1.4, 2.0)),
      columns_(qCeil(area.width() * cells_per_pixel_)),
      rows_(qCeil(area.height() * cells_per_pixel_)),
      is_cell_taken_(static_cast<std::size_t>(columns_) * rows_) {}

bool Scatter::add(QPointF centre) {
  if (cells_per_pixel_ > 0) {
    const QPointF cell = centre * cells_per_pixel_;
    const bool is_inside = cell.x() >= 0 && cell.x() < columns_ && cell.y() >= 0 && cell.y() < rows_;
    if (!is_inside) return false;
    const int index = static_cast<int>(cell.y()) * columns_ + static_cast<int>(cell.x());
    if (is_cell_taken_[index]) return false;
    is_cell_taken_[index] = true;
  }
  centres_.push_back(centre);
  return true;
}

void Scatter::draw(QCPPainter& painter, const QCPScatterStyle& style) const {
  constexpr std::size_t many = 100;
  if (cells_per_pixel_ > 0 && centres_.size() > many &&
      painter.paintEngine()->type() == QPaintEngine::Raster) {
    stamp(painter, style);
  } else {
    style.applyTo(&painter, {});
    for (const QPointF centre : centres_) style.drawShape(&painter, centre);
  }
}

// Copying a small picture to whole pixels is far quicker than smoothing each mark's outline.
void Scatter::stamp(QCPPainter& painter, const QCPScatterStyle& style) const {
  const QTransform to_pixels = painter.deviceTransform();
  const double scale = to_pixels.m11();
  const int reach = qCeil((style.size() / 2 + 2) * scale);
  QImage picture(2 * reach, 2 * reach, QImage::Format_ARGB32_Premultiplied);
  picture.fill(Qt::transparent);
  {
    QCPPainter on_picture(&picture);
    on_picture.setAntialiasing(true);
    on_picture.resetTransform();
    on_picture.translate(reach, reach);
    on_picture.scale(scale, scale);
    style.applyTo(&on_picture, {});
    style.drawShape(&on_picture, QPointF());
  }
  painter.save();
  painter.setTransform(to_pixels.inverted(), true);
  for (const QPointF centre : centres_) {
    painter.drawImage(to_pixels.map(centre).toPoint() - QPoint(reach, reach), picture);
  }
  painter.restore();
}

}  // namespace ks
