// The heat map: the mean change at each pair of values of two axes.
#pragma once

#include <optional>

#include "widgets/diff/diff_panel.h"

namespace ks {

class HeatPanel : public DiffPanel {
 public:
  explicit HeatPanel(DiffChart& chart);

  /// The size at which every label and number has room.
  static QSizeF natural_size(const HeatMap& map);

  std::vector<std::size_t> rows_at(QPointF position) const override;
  std::string tooltip_at(QPointF position) const override;

 protected:
  void arrange() override;
  void draw(QCPPainter* painter) override;

 private:
  std::optional<std::size_t> cell_at(QPointF position) const;

  const HeatMap& map_;
  QCPAxis* columns_;
  QCPAxis* lines_;
  double wanted_gutter_;
  double widest_column_label_;
};

}  // namespace ks
