// A few rows by name: each with its two times, and its change on a common axis.
#pragma once

#include "widgets/diff/diff_panel.h"

namespace ks {

class NamedPanel : public DiffPanel {
 public:
  /// `rows` all have a change, and go from the top down.
  NamedPanel(DiffChart& chart, std::vector<std::size_t> rows);

  static double height_for(std::size_t row_count);
  /// With the lines as close as they can be read.
  static std::size_t rows_fitting(double height);

  std::vector<std::size_t> rows_at(QPointF position) const override;

 protected:
  void arrange() override;
  void draw(QCPPainter* painter) override;

 private:
  QRectF line_box(std::size_t line) const;
  void paint_line(QPainter& painter, std::size_t line) const;

  std::vector<std::size_t> rows_;
  ChangeScale scale_;
  QCPAxis* lines_;
  QCPAxis* changes_;
  std::vector<std::string> names_;
  double widest_name_ = 0;
  double name_width_ = 0;
  double times_width_ = 0;
};

}  // namespace ks
