// Every change with its interval, side by side from the largest gain to the largest slowdown.
#pragma once

#include "widgets/diff/change_scale.h"
#include "widgets/diff/diff_panel.h"

namespace ks {

class SortedPanel : public DiffPanel {
 public:
  SortedPanel(const DiffContent& content, const QRectF& area);

  void paint(QPainter& painter, const std::vector<std::size_t>& selected) const override;
  std::vector<std::size_t> rows_at(QPointF position) const override;

 private:
  QPointF point_of(std::size_t rank) const;
  void paint_frame(QPainter& painter) const;
  /// The ranks that differ visibly from the one before. Beyond a few thousand, most do not.
  std::vector<std::size_t> distinct_ranks() const;

  QRectF plot_;
  ChangeScale scale_;
  double pitch_;
};

}  // namespace ks
