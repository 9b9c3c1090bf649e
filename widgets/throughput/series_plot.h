// Draws a SeriesChart.
#pragma once

#include <string>
#include <vector>

#include "engine/analysis/throughput/series_chart.h"
#include "widgets/plots/mark_plot.h"
#include "widgets/throughput/axis_mapping.h"

namespace ks {

class SeriesPlot : public MarkPlot {
 public:
  SeriesPlot();

  void show_chart(SeriesChart chart);
  QSize natural_size() const override;
  std::string tooltip_at(QPointF position) const override;
  Origin origin_of(const PlotMark& mark) const override;
  std::vector<std::string> zoom_axis_names() const override { return {"x", "y"}; }

 protected:
  std::vector<ColorKey> usual_colors() const override;
  void populate() override;
  void updateLayout() override;
  std::vector<Origin> origins_at(QPointF position) const override;

 private:
  void fit_axes();
  void update_legend(int width);
  int natural_width() const;
  std::vector<Tick> horizontal_ticks(double low, double high) const;
  /// Levels that begin at a ridge are named beside the chart if it is wide enough, and else in the legend.
  bool is_named_in_margin(const Ceiling& ceiling, int width) const;
  QPointF pixel_of(double x, double y) const;
  /// Within a category, series stand side by side.
  double shift_of(std::size_t series) const;
  std::string median_at(QPointF position) const;

  LegendEntry look_of(std::size_t series, const QColor& color) const;
  void add_ceiling(const Ceiling& ceiling);
  void add_series(std::size_t number, const LegendEntry& look);
  void draw_margin_names(QCPPainter& painter) const;

  SeriesChart chart_;
  AxisMapping x_;
  AxisMapping y_;
  double margin_names_width_ = 0;
  int natural_legend_height_ = 0;
  double category_width_ = 0;
  bool has_slanted_labels_ = false;
};

}  // namespace ks
