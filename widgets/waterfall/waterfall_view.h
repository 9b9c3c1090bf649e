// The waterfall view: from one trace's total to another's, by the kernels that added or saved the time.
#pragma once

#include "widgets/bars/bar_plot.h"
#include "widgets/document/background_job.h"
#include "widgets/view/chart_view.h"

namespace ks {

class WaterfallView : public ChartView {
 public:
  explicit WaterfallView(Document& document);

  /// Without a margin of its own, it takes the diff view's.
  ViewSettings relevant_settings(const ViewSettings& settings) const override;

 private:
  struct Result {
    BarChart chart;
    Summary summary;
  };

  static Result analyse(const Dataset& data, const ViewSettings& settings, const Filter& filter);

  BarPlot* plot_;
  BackgroundJob job_;
};

}  // namespace ks
