// Rows of bars along an axis of time, as the waterfall and the breakdown have them.
#pragma once

#include <string>
#include <vector>

#include "widgets/plots/mark_plot.h"

namespace ks {

struct BarSegment {
  std::size_t series = 0;
  double from_s = 0;
  double to_s = 0;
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
};

struct BarChart {
  std::string title;
  std::string subtitle;
  std::vector<BarRow> rows;
};

class BarPlot : public MarkPlot {
 public:
  /// `series` gives the name and colour of each, in the current theme.
  explicit BarPlot(std::vector<ColorKey> (*series)());

  void show_chart(BarChart chart);
  QSize natural_size() const override;
  std::string tooltip_at(QPointF position) const override;
  /// It has bars and no marks.
  Origin origin_of(const PlotMark& /*mark*/) const override { return {}; }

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
  void draw_selection(QCPPainter& painter) const;

  std::vector<ColorKey> (*series_)();
  BarChart chart_;
  double unit_s_ = 1;
};

}  // namespace ks
