// The Why view: the selected row's kernels on both sides, and the likely causes of their difference.
#pragma once

#include "widgets/bars/bar_plot.h"
#include "widgets/document/background_job.h"
#include "widgets/view/chart_view.h"

namespace ks {

/// With nothing selected, it takes the slowest row that the filter leaves. It uses the diff's margin.
class ExplainView : public ChartView {
 public:
  explicit ExplainView(Document& document);

  /// Selects both sides of the slowest row, once it is known, so that the timeline goes there. A row with
  /// measured bandwidth is preferred.
  void select_explained_row();

 protected:
  QColor cell_color(const Table& table, std::size_t row, std::size_t column) const override;

 private:
  struct Result {
    BarChart chart;
    Summary summary;
    std::vector<MeasurementId> sides;
  };
  struct Question {
    std::optional<Margin> margin;
    Filter filter;
    std::vector<MeasurementId> selected;
  };

  static Result analyse(const Dataset& data, const Question& question, const std::stop_token& stop);

  BarPlot* plot_;
  bool must_select_row_ = false;
  BackgroundJob job_;
};

}  // namespace ks
