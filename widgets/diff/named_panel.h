// A few rows by name: each with its two times, and its change on a common axis.
#pragma once

#include "widgets/diff/change_scale.h"
#include "widgets/diff/diff_panel.h"

namespace ks {

class NamedPanel : public DiffPanel {
 public:
  /// `rows` all have a change, and go from the top down.
  NamedPanel(const DiffContent& content, const QRectF& area, std::vector<std::size_t> rows);

  static double height_for(std::size_t row_count);
  /// Up to `count` slower and faster rows, the largest of each kind, with the worst first.
  static std::vector<std::size_t> largest_changes(const DiffContent& content, std::size_t count);

  void paint(QPainter& painter, const std::vector<std::size_t>& selected) const override;
  std::vector<std::size_t> rows_at(QPointF position) const override;

 private:
  QRectF line_box(std::size_t line) const;
  void paint_line(QPainter& painter, std::size_t line) const;

  std::vector<std::size_t> rows_;
  std::vector<std::string> names_;
  double name_width_ = 0;
  double times_width_ = 0;
  QRectF plot_;
  ChangeScale scale_;
};

}  // namespace ks
