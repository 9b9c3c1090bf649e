// Fits a table to a page's width: first by smaller type, then by wrapping its widest columns.
#pragma once

#include <QColor>
#include <QFont>
#include <QPointF>
#include <QStringList>
#include <vector>

#include "engine/base/table.h"

class QPainter;

namespace ks {

class TableLayout {
 public:
  /// The header or a row, with each cell wrapped.
  struct Line {
    std::vector<QStringList> cells;
    QFont font;
    double height = 0;  ///< On the page.
  };

  /// The table must outlive the layout.
  TableLayout(const Table& table, double page_width);

  Line header() const;
  Line row(std::size_t index) const;
  /// An invalid `fill` leaves the page white.
  void paint(QPainter& painter, const Line& line, QPointF corner, const QColor& fill) const;

 private:
  Line wrap(const std::vector<std::string_view>& texts, const QFont& font) const;

  const Table& table_;
  /// Before scaling, without padding.
  std::vector<double> widths_;
  std::vector<bool> is_numeric_;
  double scale_ = 1;
};

}  // namespace ks
