// The heat map: the mean change at each pair of values of two axes.
#pragma once

#include <optional>

#include "widgets/diff/diff_panel.h"

namespace ks {

class HeatPanel : public DiffPanel {
 public:
  HeatPanel(const DiffContent& content, const QRectF& area);

  /// The size at which every label and number has room.
  static QSizeF natural_size(const HeatMap& map);

  void paint(QPainter& painter, const std::vector<std::size_t>& selected) const override;
  std::vector<std::size_t> rows_at(QPointF position) const override;
  std::string tooltip_at(QPointF position) const override;

 private:
  QRectF cell_box(std::size_t index) const;
  std::optional<std::size_t> cell_at(QPointF position) const;
  void paint_axes(QPainter& painter) const;
  void paint_cell(QPainter& painter, std::size_t index) const;

  const HeatMap& map_;
  QRectF grid_;
  QSizeF cell_size_;
  /// The size of change, as a log ratio, that gets the full colour.
  double saturation_;
};

}  // namespace ks
