#include "widgets/diff/diff_panel.h"

#include <QFontMetricsF>

#include "widgets/core/qt_text.h"
#include "widgets/theme/theme.h"

namespace ks {

std::string DiffPanel::tooltip_at(QPointF position) const {
  const auto rows = rows_at(position);
  return rows.empty() ? std::string() : describe_row(row(rows.front()));
}

void DiffPanel::paint_caption(QPainter& painter, std::string_view caption, std::string_view detail) const {
  const QRectF line(area_.left(), area_.top(), area_.width(), 16);
  paint_label(painter, line, caption, Qt::AlignLeft, theme().text, FontRole::strong);
  paint_label(painter, line.translated(0, 16), detail, Qt::AlignLeft, theme().muted_text, FontRole::small);
}

double label_width(std::string_view text, FontRole role) {
  return QFontMetricsF(chart_font(role)).horizontalAdvance(to_qt(text)) + 1;
}

void paint_label(QPainter& painter, const QRectF& box, std::string_view text, Qt::Alignment alignment,
                 const QColor& color, FontRole role) {
  const QFont font = chart_font(role);
  const QFontMetricsF metrics(font);
  const QString shown = elide_text(text, font, box.width());
  const double slack = box.width() - metrics.horizontalAdvance(shown);
  const double indent = alignment == Qt::AlignLeft ? 0 : (alignment == Qt::AlignRight ? slack : slack / 2);
  painter.setFont(font);
  painter.setPen(color);
  painter.drawText(QPointF(box.left() + indent, box.center().y() + metrics.capHeight() / 2), shown);
}

void paint_open_end(QPainter& painter, QPointF end, QPointF direction, double size) {
  for (const QPointF across : {direction.transposed(), -direction.transposed()}) {
    painter.drawLine(end, end + (across * 0.8 - direction) * size);
  }
}

QColor margin_color() {
  return blend(theme().background, theme().axis, 0.2);
}

}  // namespace ks
