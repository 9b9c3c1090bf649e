// Rows of bars along an axis of time or of change, as the waterfall, the breakdown and the history have them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "widgets/plots/mark_plot.h"

namespace ks {

struct BarSegment {
  std::size_t series = 0;
  /// In seconds, or as fractions in a chart of changes.
  double from = 0;
  double to = 0;
};

/// A point on a row's centre line.
struct BarMark {
  std::size_t series = 0;
  Shape shape = Shape::circle;
  double value = 0;
  Origin origin;
  std::string tooltip;
};

/// Segments that run backwards go below the others, so that neither hides the other.
struct BarRow {
  std::string label;
  std::string note;  ///< To the right of the bars.
  std::string tooltip;
  std::vector<BarSegment> segments;
  std::vector<Origin> origins;
  /// A line joins it to the row above at this time.
  std::optional<double> joined_at_s;
  std::vector<BarMark> marks;
  /// Shaded, to set a group of rows off from its neighbours.
  bool is_banded = false;
};

struct BarChart {
  std::string title;
  std::string subtitle;
  std::vector<BarRow> rows;
  /// If not empty, the values are changes against this, and the bars are pale so that marks show on them.
  std::string reference;
};

class BarPlot : public MarkPlot {
 public:
  /// `series` gives the name and colour of each, in the current theme.
  explicit BarPlot(std::vector<ColorKey> (*series)());

  void show_chart(BarChart chart);
  QSize natural_size() const override;
  std::string tooltip_at(QPointF position) const override;
  Origin origin_of(const PlotMark& mark) const override {
    return chart_.rows[mark.group].marks[mark.index].origin;
  }

 protected:
  void populate() override;
  std::vector<ColorKey> usual_colors() const override { return series_(); }
  std::vector<Origin> origins_at(QPointF position) const override;
  std::vector<Origin> origins_within(const QRect& area) const override;

 private:
  int height_for(int pitch) const;
  const BarRow* row_at(QPointF position) const;
  void label_rows(QCPAxis& axis, std::string BarRow::*text, double widest_share);
  void add_bars(const BarRow& row, double key, const std::vector<ColorKey>& keys);
  void add_row_marks(const std::vector<ColorKey>& keys, std::map<std::size_t, std::optional<Shape>>& used);
  void draw_row_backgrounds(QCPPainter& painter) const;

  std::vector<ColorKey> (*series_)();
  BarChart chart_;
  double unit_ = 1;
};

}  // namespace ks
