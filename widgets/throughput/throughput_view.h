// The throughput view: time or a rate against any axis, under the device's limits.
#pragma once

#include "engine/analysis/throughput/throughput.h"
#include "widgets/document/background_job.h"
#include "widgets/view/chart_view.h"

namespace ks {

class SeriesPlot;

class ThroughputView : public ChartView {
 public:
  explicit ThroughputView(Document& document);

  void configure(const ViewSettings& options) override;

 private:
  void choose_axis(const std::string& axis);
  void show_result(Throughput result);
  void forget_choices() override;

  ThroughputQuery query_;
  SeriesPlot* plot_;
  ChoiceBox* benchmark_;
  ChoiceBox* metric_;
  ChoiceBox* axis_;
  ChoiceBox* split_;
  ChoiceBox* scale_;
  BackgroundJob job_;
};

}  // namespace ks
