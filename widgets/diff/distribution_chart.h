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

 protected:
  void updateLayout() override;

 private:
  struct Lane {
    QCPBars* bars = nullptr;
    QCPItemLine* time = nullptr;
  };

  std::string caption_of(Side side) const;
  void fill_lane(const Lane& lane, Side side);

  Lane ref_;
  Lane cmp_;
  ComparedRow row_;
  RowDetail detail_;
  double unit_s_ = 1;
};

}  // namespace ks
