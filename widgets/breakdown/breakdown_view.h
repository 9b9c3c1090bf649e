// The breakdown view: where the time of each device or step went, and why it was idle.
#pragma once

#include "widgets/bars/bar_plot.h"
#include "widgets/document/background_job.h"
#include "widgets/view/chart_view.h"

namespace ks {

class BreakdownView : public ChartView {
 public:
  explicit BreakdownView(Document& document);

  /// `split` is "device" or "step". The default is by step where one device has several.
  ViewSettings relevant_settings(const ViewSettings& settings) const override;

 private:
  struct Result {
    BarChart chart;
    Summary summary;
    std::vector<std::string> splits;
    std::string split;
  };

  static Result analyse(const Dataset& data, const ViewSettings& settings, const std::stop_token& stop);

  BarPlot* plot_;
  ChoiceBox* split_;
  BackgroundJob job_;
};

}  // namespace ks
