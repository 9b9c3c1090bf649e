// The base of every chart: a QCustomPlot with a heading, the theme, tooltips and painting for export.
#pragma once

#include <qcustomplot.h>

#include <functional>
#include <string>
#include <vector>

#include "widgets/plots/legend_entry.h"

namespace ks {

class ChartHeading;

/// The heading is row 0 of plotLayout(), and axisRect() is row 1.
class Plot : public QCustomPlot {
  Q_OBJECT

 public:
  explicit Plot(QWidget* parent = nullptr);

  /// Both wrap to the chart's width. They are also the accessible name and description.
  void set_title(const std::string& title, const std::string& subtitle = {});
  /// Flows under the title, so that it never covers data.
  void set_legend(std::vector<LegendEntry> entries);
  /// A brief heading cuts its subtitle to one line.
  void set_heading_brief(bool is_brief);
  /// The height that title and legend take in a chart of this width.
  int heading_height(int width) const;

  /// Calls `draw` at each repaint and export, above the grid and below the axes, clipped to the axis
  /// rectangle or not. Colours read from theme() inside it follow the theme by themselves.
  void add_drawing(std::function<void(QCPPainter&)> draw, bool is_clipped = true);
  /// The same, below the grid and unclipped.
  void add_backdrop(std::function<void(QCPPainter&)> draw);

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
  /// Styles the background and all axes. It runs at each change of theme; call it after adding an axis.
  virtual void apply_theme();
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  ChartHeading* heading_;
  QPointF press_position_;
  bool is_exporting_ = false;
};

}  // namespace ks
