// Box plots of an impact analysis: one line per value, with every point, and the key numbers beside it.
#pragma once

#include <memory>
#include <vector>

#include "engine/analysis/impact/impact.h"
#include "widgets/plots/mark_plot.h"

namespace ks {

class ImpactPlot : public MarkPlot {
 public:
  ImpactPlot();

  void show_impact(Impact impact, std::shared_ptr<const Dataset> data, bool has_numbers);
  QSize natural_size() const override;
  std::string tooltip_at(QPointF position) const override;
  Origin origin_of(const PlotMark& mark) const override;

 protected:
  std::vector<ColorKey> usual_colors() const override;
  void populate() override;
  void updateLayout() override;
  std::vector<Origin> origins_at(QPointF position) const override;
  void paintEvent(QPaintEvent* event) override;
  void moveEvent(QMoveEvent* event) override;

 private:
  /// One group's place on the vertical axis, whose unit is the distance between two lines.
  struct Line {
    const ImpactRow* row;
    const ImpactGroup* group;
    double centre;
    std::size_t color;  ///< A position in colors().
  };
  /// The widths of the text columns around the boxes. One that has no room is 0.
  struct Columns {
    double name = 0;
    double value = 0;
    double numbers = 0;
    double extreme = 0;
  };

  static constexpr double row_padding = 0.3;  ///< Above and below a row's lines, in lines.
  static constexpr double edge = 14;
  static constexpr double gap = 11;
  static constexpr double count_width = 40;
  static constexpr double number_width = 52;
  static constexpr double least_text_pitch = 10.5;

  static std::string value_label(const ImpactGroup& group);
  std::string split_label(const ImpactRow& row) const;
  void arrange_lines(bool has_numbers);
  void arrange_columns();
  void size_marks();
  void fit_ratio_axis();
  int height_for(double pitch, int width, bool is_brief) const;
  double pitch() const;
  double pixel_of(double ratio) const;
  const Line* line_at(QPointF position) const;

  void draw_text_columns(QCPPainter& painter) const;
  void draw_bands(QCPPainter& painter) const;
  void draw_row_names(QCPPainter& painter) const;
  void draw_line_text(QCPPainter& painter, const Line& line) const;
  void draw_column_titles(QCPPainter& painter) const;

  Impact impact_;
  std::shared_ptr<const Dataset> data_;
  std::vector<Line> lines_;
  double span_ = 1;
  Columns wanted_;
  Columns columns_;
  // From populate().
  std::vector<ColorKey> colors_;
  std::vector<QCPStatisticalBox*> boxes_;
  std::vector<MarkSet*> points_;
  std::vector<MarkSet*> outliers_;
  QCPGraph* extremes_ = nullptr;
};

}  // namespace ks
