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

  ViewSettings relevant_settings(const ViewSettings& settings) const override;
  bool lists_results() const override { return true; }

 private:
  void show_result(Throughput result);
  void check_settings(const ViewSettings& settings) const override;

  SeriesPlot* plot_;
  ChoiceBox* benchmark_;
  ChoiceBox* metric_;
  ChoiceBox* axis_;
  ChoiceBox* split_;
  ChoiceBox* scale_;
  BackgroundJob job_;
};

}  // namespace ks
