// Every change with its interval, side by side from the largest gain to the largest slowdown.
#pragma once

#include "widgets/diff/diff_panel.h"

namespace ks {

class SortedPanel : public DiffPanel {
 public:
  explicit SortedPanel(DiffChart& chart);

  std::vector<std::size_t> rows_at(QPointF position) const override;

 protected:
  void arrange() override;
  void draw(QCPPainter* painter) override;

 private:
  ChangeScale scale_;
  QCPAxis* ranks_;
  QCPAxis* changes_;
};

}  // namespace ks
