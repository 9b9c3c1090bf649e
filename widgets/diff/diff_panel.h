// One part of the diff chart: a pair of axes under a caption.
#pragma once

#include <qcustomplot.h>

#include <string>
#include <vector>

#include "widgets/diff/change_scale.h"
#include "widgets/diff/diff_content.h"

namespace ks {

class DiffChart;
class Intervals;
class MarkSet;

/// Lasts no longer than the chart's content. Its plottables belong to the chart.
class DiffPanel : public QCPAxisRect {
 public:
  /// The caption takes this much from the top of a panel.
  static constexpr int caption_height = 40;

  explicit DiffPanel(DiffChart& chart);

  void place(const QRect& area);
  /// Where no mark is near.
  virtual std::vector<std::size_t> rows_at(QPointF position) const = 0;
  virtual std::string tooltip_at(QPointF position) const;

 protected:
  /// Sets the margins, and all else that depends on the size or the zoom.
  virtual void arrange() = 0;
  /// With ticks' labels and nothing else.
  QCPAxis* add_bare_axis(QCPAxis::AxisType side);
  /// With grid lines, and ticks at least `spacing` pixels apart. The scale must last as long as the panel.
  QCPAxis* add_change_axis(QCPAxis::AxisType side, const char* name, const ChangeScale& scale,
                           double spacing);
  /// A mark and an interval for each row, at the keys 1, 2 and so on.
  void add_changes(QCPAxis* keys, QCPAxis* changes, const std::vector<std::size_t>& rows,
                   const ChangeScale& scale);
  /// In pixels.
  void size_changes(double radius, double interval_width, double interval_strength);
  void paint_caption(QPainter& painter, std::string_view caption, std::string_view detail) const;

  DiffChart& chart() const { return chart_; }
  const DiffContent& content() const;
  const ComparedRow& row(std::size_t index) const { return content().comparison.rows[index]; }

 private:
  struct VerdictMarks {
    Intervals* intervals = nullptr;
    MarkSet* marks = nullptr;
  };

  DiffChart& chart_;
  std::map<Verdict, VerdictMarks> changes_;
};

}  // namespace ks
