// The History and the Ranking view: a row for each attempt, commit or build, against one of them.
#pragma once

#include "engine/analysis/stages/build_chart.h"
#include "widgets/bars/bar_plot.h"
#include "widgets/document/background_job.h"
#include "widgets/view/chart_view.h"

namespace ks {

/// Without a margin of its own, it takes the diff view's.
class BuildsView : public ChartView {
 protected:
  using Analysis = BuildChart (*)(const Dataset&, const ViewSettings&, const Filter&);

  BuildsView(Document& document, std::string name, const QString& title, Analysis analyse);

  virtual void show_choices(const BuildChart& /*chart*/) {}
  QColor cell_color(const Table& table, std::size_t row, std::size_t column) const override;

 private:
  void show_chart(BuildChart chart);

  BarPlot* plot_;
  BackgroundJob job_;
};

class HistoryView : public BuildsView {
 public:
  explicit HistoryView(Document& document);

  /// `baseline` is the attempt or commit to draw against. A watch that is running takes it as its Ref.
  ViewSettings relevant_settings(const ViewSettings& settings) const override;

 private:
  void check_settings(const ViewSettings& settings) const override;
  void show_choices(const BuildChart& chart) override;

  ChoiceBox* reference_;
};

class RankingView : public BuildsView {
 public:
  explicit RankingView(Document& document);

  ViewSettings relevant_settings(const ViewSettings& settings) const override;
};

}  // namespace ks
