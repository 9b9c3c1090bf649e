// Many marks of one look. Thinned out, they cost by the pixels that they cover and not by their number.
#pragma once

#include <qcustomplot.h>

#include <vector>

namespace ks {

class Scatter {
 public:
  /// Keeps every mark.
  Scatter() = default;
  /// Keeps only the marks within `area` that an earlier one of this radius does not mostly cover.
  Scatter(QSize area, double radius);

  /// Returns whether the mark is kept.
  bool add(QPointF centre);
  void draw(QCPPainter& painter, const QCPScatterStyle& style) const;

 private:
  void stamp(QCPPainter& painter, const QCPScatterStyle& style) const;

  double cells_per_pixel_ = 0;  ///< 0 where every mark is kept.
  int columns_ = 0;
  int rows_ = 0;
  std::vector<bool> is_cell_taken_;
  std::vector<QPointF> centres_;
};

}  // namespace ks
