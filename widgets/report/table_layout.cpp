#include "widgets/report/table_layout.h"

#include <QFontMetricsF>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/base/escape.h"
#include "engine/base/text.h"
#include "widgets/controls/qt_text.h"
#include "widgets/theme/fonts.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

constexpr double page_cell_padding = 6;
constexpr double page_cell_line_height = 14;

QFont page_header_font() {
  QFont font = chart_font(FontRole::small);
  font.setBold(true);
  return font;
}

/// A header may wrap between its words, so only the longest of them counts.
double natural_column_width(const Table& table, std::size_t column) {
  const QFontMetricsF header(page_header_font());
  const QFontMetricsF body(chart_font(FontRole::small));
  double width = 0;
  for (const auto word : split_words(table.columns[column].name))
    width = std::max(width, header.horizontalAdvance(to_qt(word)));
  for (const auto& row : table.rows) {
    if (column < row.size())
      width = std::max(width, body.horizontalAdvance(to_qt(printable(row[column].text))));
  }
  return width + 1;
}

double padded_width(const std::vector<double>& widths, double cap) {
  return std::accumulate(widths.begin(), widths.end(), 0.0, [&](double sum, double width) {
    return sum + std::min(width, cap) + 2 * page_cell_padding;
  });
}

}  // namespace

TableLayout::TableLayout(const Table& table, double page_width) {
  fit_columns(table, page_width);
  std::vector<std::string_view> texts;
  for (const Column& column : table.columns) texts.emplace_back(column.name);
  header_ = wrap(texts, page_header_font());
  for (const auto& row : table.rows) {
    texts.clear();
    for (const Cell& cell : row) texts.emplace_back(cell.text);
    rows_.push_back(wrap(texts, chart_font(FontRole::small)));
  }
}

void TableLayout::fit_columns(const Table& table, double page_width) {
  std::vector<double> with_whole_headers;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    widths_.push_back(natural_column_width(table, column));
    is_numeric_.push_back(table.is_numeric(column));
    const double header =
        QFontMetricsF(page_header_font()).horizontalAdvance(to_qt(table.columns[column].name));
    with_whole_headers.push_back(std::max(widths_.back(), header + 1));
  }
  if (padded_width(with_whole_headers, page_width) <= page_width) widths_ = with_whole_headers;

  // Prose wraps at full size; numbers cannot wrap, so they make the type smaller.
  constexpr double comfortable_cap = 320;
  constexpr double least_cap = 130;
  constexpr double comfortable_scale = 0.75;
  scale_ = std::clamp(page_width / padded_width(widths_, comfortable_cap), comfortable_scale, 1.0);
  double cap = page_width;
  while (cap > least_cap && padded_width(widths_, cap) * scale_ > page_width + 0.01) cap -= 2;
  for (double& width : widths_) width = std::min(width, cap);
  scale_ = std::min(scale_, page_width / padded_width(widths_, cap));
}

TableLayout::Line TableLayout::wrap(const std::vector<std::string_view>& texts, const QFont& font) const {
  constexpr int most_lines = 6;
  const QFontMetricsF metrics(font);
  Line line{{}, font};
  qsizetype lines = 1;
  for (std::size_t column = 0; column < std::min(texts.size(), widths_.size()); ++column) {
    const QString text = to_qt(printable(texts[column]));
    line.cells.push_back(metrics.horizontalAdvance(text) <= widths_[column]
                             ? QStringList(text)
                             : wrap_text(texts[column], font, widths_[column], most_lines));
    lines = std::max(lines, line.cells.back().size());
  }
  line.height = static_cast<double>(lines) * page_cell_line_height + 2;
  return line;
}

double TableLayout::height(std::size_t first, std::size_t end) const {
  double height = header_.height;
  for (std::size_t row = first; row < end; ++row) height += rows_[row].height;
  return height * scale_;
}

void TableLayout::paint_line(QPainter& painter, const Line& line, const QColor& fill) const {
  painter.fillRect(QRectF(0, 0, padded_width(widths_, HUGE_VAL), line.height), fill);
  painter.setFont(line.font);
  double left = page_cell_padding;
  for (std::size_t column = 0; column < line.cells.size(); ++column) {
    QPointF anchor(left + (is_numeric_[column] ? widths_[column] : 0), 1 + page_cell_line_height / 2);
    for (const QString& text : line.cells[column]) {
      draw_text(painter, anchor, text, is_numeric_[column] ? Qt::AlignRight : Qt::AlignLeft);
      anchor.ry() += page_cell_line_height;
    }
    left += widths_[column] + 2 * page_cell_padding;
  }
  painter.translate(0, line.height);
}

void TableLayout::paint(QPainter& painter, QPointF corner, std::size_t first, std::size_t end) const {
  painter.save();
  painter.translate(corner);
  painter.scale(scale_, scale_);
  painter.setPen(theme().text);
  paint_line(painter, header_, theme().grid);
  for (std::size_t row = first; row < end; ++row) {
    paint_line(painter, rows_[row], (row - first) % 2 == 1 ? theme().band : theme().background);
  }
  painter.restore();
}

}  // namespace ks
