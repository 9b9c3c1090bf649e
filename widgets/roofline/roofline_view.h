// The roofline view: every result with bytes and flops, under its device's ceilings.
#pragma once

#include "engine/analysis/throughput/series_chart.h"
#include "widgets/document/background_job.h"
#include "widgets/view/chart_view.h"

namespace ks {

class SeriesPlot;

class RooflineView : public ChartView {
 public:
  explicit RooflineView(Document& document);

  bool lists_results() const override { return true; }

 private:
  void show_result(SeriesChart chart);

  SeriesPlot* plot_;
  QWidget* describe_device_;
  BackgroundJob job_;
};

}  // namespace ks
