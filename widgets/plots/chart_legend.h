// The legend under a chart's title, in as many columns as its width holds, so that it never covers data.
#pragma once

#include <qcustomplot.h>

#include <string>
#include <vector>

#include "widgets/plots/legend_entry.h"

namespace ks {

class ChartLegend : public QCPLegend {
 public:
  ChartLegend();

  void set_entries(std::vector<LegendEntry> entries);
  int height_at(int width) const;
  /// Empty where there is no entry.
  std::string label_at(QPointF position) const;

  void update(UpdatePhase phase) override;
  QSize minimumOuterSizeHint() const override;
  QSize maximumOuterSizeHint() const override;

 private:
  std::vector<int> column_widths(int width) const;

  std::vector<LegendEntry> entries_;
  /// Of as many entries as could ever be shown.
  std::vector<int> entry_widths_;
  int filled_for_width_ = -1;
};

}  // namespace ks
