// Many marks of one look. Thinned out, they cost by the pixels that they cover and not by their number.
#pragma once

#include <QPointF>
#include <QSize>
#include <functional>
#include <vector>

#include "widgets/theme/marker.h"

class QPainter;

namespace ks {

class Scatter {
 public:
  using DrawMark = std::function<void(QPainter& painter, QPointF centre)>;

  /// Keeps every mark.
  Scatter() = default;
  /// Keeps only the marks within `area` that an earlier one of this radius does not mostly cover.
  Scatter(QSize area, double radius);

  /// Returns whether the mark is kept.
  bool add(QPointF centre);
  void draw(QPainter& painter, const DrawMark& draw_mark) const;
  void draw(QPainter& painter, Shape shape, double radius, const QColor& color) const;

 private:
  void stamp(QPainter& painter, const DrawMark& draw_mark) const;

  double cells_per_pixel_ = 0;  ///< 0 where every mark is kept.
  int columns_ = 0;
  int rows_ = 0;
  std::vector<bool> is_cell_taken_;
  std::vector<QPointF> centres_;
};

}  // namespace ks
