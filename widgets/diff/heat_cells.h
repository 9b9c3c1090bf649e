// The cells of the heat map: a QCPColorMap with gaps, numbers and the selection.
#pragma once

#include <qcustomplot.h>

#include "engine/analysis/compare/heat_map.h"

namespace ks {

class DiffChart;

/// Cell (0, 0) is centred on those coordinates.
class HeatCells : public QCPColorMap {
 public:
  HeatCells(const DiffChart& chart, QCPAxis* columns, QCPAxis* lines);

 protected:
  void draw(QCPPainter* painter) override;

 private:
  void paint_numbers(QPainter& painter, const HeatCell& cell, const QRectF& box, const QColor& fill) const;

  const DiffChart& chart_;
  const HeatMap& map_;
};

}  // namespace ks
