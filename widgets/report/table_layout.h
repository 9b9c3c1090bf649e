// Fits a table to a page's width: first by smaller type, then by wrapping its widest columns.
#pragma once

#include <QColor>
#include <QFont>
#include <QPointF>
#include <QStringList>
#include <string_view>
#include <vector>

#include "engine/base/table.h"

class QPainter;

namespace ks {

class TableLayout {
 public:
  TableLayout(const Table& table, double page_width);

  // Each takes the header, and the rows from `first` up to `end`.

  double height(std::size_t first, std::size_t end) const;
  void paint(QPainter& painter, QPointF corner, std::size_t first, std::size_t end) const;

 private:
  /// The header or a row, with each cell wrapped.
  struct Line {
    std::vector<QStringList> cells;
    QFont font;
    double height = 0;  ///< Before scaling.
  };

  void fit_columns(const Table& table, double page_width);
  Line wrap(const std::vector<std::string_view>& texts, const QFont& font) const;
  /// Moves the painter down to the next line.
  void paint_line(QPainter& painter, const Line& line, const QColor& fill) const;

  Line header_;
  std::vector<Line> rows_;
  /// Before scaling, without padding.
  std::vector<double> widths_;
  std::vector<bool> is_numeric_;
  double scale_ = 1;
};

}  // namespace ks
