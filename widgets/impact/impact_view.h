// The impact view: what each value of one axis costs against a baseline, and whether its results are right.
#pragma once

#include <memory>

#include "engine/analysis/impact/correctness.h"
#include "engine/analysis/impact/impact.h"
#include "widgets/document/background_job.h"
#include "widgets/view/chart_view.h"

namespace ks {

class ImpactPlot;

class ImpactView : public ChartView {
 public:
  explicit ImpactView(Document& document);

  ViewSettings relevant_settings(const ViewSettings& settings) const override;
  std::vector<PanelName> panels() const override;

 private:
  struct Result {
    std::shared_ptr<const Dataset> data;
    Impact impact;
    Correctness correctness;
    Summary summary;
  };

  static Result analyse(std::shared_ptr<const Dataset> data, const ViewSettings& settings,
                        const Filter& filter);
  void show_result(Result result);
  void check_settings(const ViewSettings& settings) const override;
  QColor cell_color(const Table& table, std::size_t row, std::size_t column) const override;

  std::string shown_axis_;
  bool can_overlay_ = false;
  Correctness correctness_;
  ImpactPlot* plot_;
  ChoiceBox* axis_;
  ChoiceBox* baseline_;
  ChoiceBox* split_;
  ChoiceBox* configurations_;
  BackgroundJob job_;
};

}  // namespace ks
