#include "widgets/diff/strokes.h"

#include <QFontMetricsF>
#include <QPainter>

#include "widgets/controls/qt_text.h"
#include "widgets/theme/theme.h"

namespace ks {

double label_width(std::string_view text, FontRole role) {
  return QFontMetricsF(chart_font(role)).horizontalAdvance(to_qt(text)) + 1;
}

void paint_label(QPainter& painter, const QRectF& box, std::string_view text, Qt::Alignment alignment,
                 const QColor& color, FontRole role) {
  const QFont font = chart_font(role);
  const double x = alignment == Qt::AlignLeft
                       ? box.left()
                       : (alignment == Qt::AlignRight ? box.right() : box.center().x());
  painter.setFont(font);
  painter.setPen(color);
  draw_text(painter, {x, box.center().y()}, elide_text(text, font, box.width()), alignment);
}

QColor margin_color() {
  return blend(theme().background, theme().axis, 0.2);
}

}  // namespace ks
