// The legend under a chart's title, where it never covers data.
#pragma once

#include <qcustomplot.h>

#include <string>
#include <vector>

#include "widgets/plots/legend_entry.h"

namespace ks {

/// Its entries flow like words. In QCPLegend's own grid, one long name would spread a whole column.
class ChartLegend : public QCPLegend {
 public:
  ChartLegend();

  void set_entries(std::vector<LegendEntry> entries);
  int height_at(int width) const;
  /// Empty where there is no entry.
  std::string label_at(QPointF position) const;

  void updateLayout() override;
  QSize minimumOuterSizeHint() const override;
  QSize maximumOuterSizeHint() const override;

 private:
  /// One for each entry that has room. If some have none, the last counts them.
  std::vector<QRect> boxes_at(int width) const;

  std::vector<LegendEntry> entries_;
  int filled_for_width_ = -1;
  /// Of as many entries as could ever be shown.
  std::vector<int> entry_widths_;
};

}  // namespace ks
