// Draws a SeriesChart. The wheel zooms, a drag pans, and a double click shows everything again.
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

  /// A zoom survives for as long as the title and the axes stay the same, as they do during a run.
  void show_chart(SeriesChart chart);
  QSize natural_size() const override;
  std::string tooltip_at(QPointF position) const override;

 protected:
  void apply_theme() override;
  void updateLayout() override;
  void draw_marks(QCPPainter& painter) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;

 private:
  void fit_axes();
  void show_everything();
  void update_legend();
  std::vector<Tick> horizontal_ticks(double low, double high) const;
  /// Levels that begin at a ridge are named beside the chart if it is wide enough, and else in the legend.
  bool is_named_in_margin(const Ceiling& ceiling) const;
  QPointF pixel_of(double x, double y) const;
  /// Within a category, series stand side by side.
  double shift_of(std::size_t series) const;
  std::string median_at(QPointF position) const;
  QPolygonF ceiling_line(const Ceiling& ceiling) const;

  void draw_series(QCPPainter& painter, std::size_t number);
  void draw_margin_names(QCPPainter& painter) const;

  SeriesChart chart_;
  AxisMapping x_;
  AxisMapping y_;
  double margin_names_width_ = 0;
  double category_width_ = 0;
  bool has_slanted_labels_ = false;
};

}  // namespace ks
