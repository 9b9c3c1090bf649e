// The base of every chart: a QCustomPlot with a heading, the theme, zoom, tooltips and painting for export.
#pragma once

#include <qcustomplot.h>

#include <functional>
#include <string>
#include <vector>

#include "engine/model/view_settings.h"
#include "widgets/plots/legend_entry.h"
#include "widgets/plots/zoom.h"
#include "widgets/theme/color_choice.h"

namespace ks {

class ChartHeading;
class ChartLegend;

/// The wheel zooms, a drag pans, and a double click shows everything again.
class Plot : public QCustomPlot {
  Q_OBJECT

 public:
  explicit Plot(QWidget* parent = nullptr);

  /// Both wrap to the chart's width. They are also the accessible name and description.
  void set_title(const std::string& title, const std::string& subtitle = {});
  void set_legend(std::vector<LegendEntry> entries);
  /// A brief heading cuts its subtitle to one line.
  void set_heading_brief(bool is_brief);
  /// The height that title and legend take in a chart of this width.
  int heading_height(int width) const;
  /// Of title and subtitle alone, whatever set_heading_brief() was told.
  int title_height(int width, bool is_brief) const;
  int legend_height(int width) const;

  /// Takes the user's title, colours and zoom. Those that cannot be read give way to the default.
  void set_appearance(const ViewSettings& settings);
  /// In the order of the legend, with the user's choices.
  std::vector<ColorKey> colors() const { return with_colors(usual_colors(), chosen_colors_); }
  /// Every name that the chart may give to Zoom::add().
  virtual std::vector<std::string> zoom_axis_names() const { return {"x"}; }
  Zoom& zoom() { return zoom_; }

  /// Calls `draw` at each repaint and export, above the grid and below the axes, clipped to the axis
  /// rectangle or not. Colours read from theme() inside it follow the theme by themselves.
  void add_drawing(std::function<void(QCPPainter&)> draw, bool is_clipped = true);
  /// The same, below the grid and unclipped.
  void add_backdrop(std::function<void(QCPPainter&)> draw);
  /// The same, above everything and unclipped.
  void add_overlay(std::function<void(QCPPainter&)> draw);

  /// Draws the chart from (0, 0) at another size, for View::paint_chart().
  void paint_to(QCPPainter& painter, QSize size);
  /// Whether paint_to() is running, which leaves out hover and selection.
  bool is_exporting() const { return is_exporting_; }

  /// Plain text about what lies at a position, or nothing.
  virtual std::string tooltip_at(QPointF position) const;

 signals:
  /// A left click that was no drag.
  void clicked(QPointF position, Qt::KeyboardModifiers modifiers);

 protected:
  virtual std::vector<ColorKey> usual_colors() const { return {}; }
  std::string legend_label_at(QPointF position) const;
  /// Styles the background and all axes. It runs at each change of the theme or of the user's colours.
  virtual void apply_theme();
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;

 private:
  void show_title();
  void draw_zoom_notes(QCPPainter& painter) const;

  ChartHeading* heading_;
  ChartLegend* legend_;
  Zoom zoom_;
  std::string title_;
  std::string subtitle_;
  ViewSettings appearance_;
  std::vector<ColorKey> chosen_colors_;
  QPointF press_position_;
  bool is_exporting_ = false;
};

/// Gives an axis the theme's pens and fonts.
void style_axis(QCPAxis& axis);

}  // namespace ks
