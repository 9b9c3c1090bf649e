// The samples of one row's two sides, Ref above Cmp on one time axis.
#pragma once

#include "engine/analysis/compare/row_detail.h"
#include "widgets/plots/plot.h"

namespace ks {

class DistributionChart : public Plot {
 public:
  explicit DistributionChart(QWidget* parent = nullptr);

  void show_row(const ComparedRow& row, RowDetail detail);
  std::string tooltip_at(QPointF position) const override;

 private:
  void draw_side(QPainter& painter, Side side) const;
  double pixel_of(double time_s) const;

  ComparedRow row_;
  RowDetail detail_;
  double unit_s_ = 1;
};

}  // namespace ks
