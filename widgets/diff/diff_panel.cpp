#include "widgets/diff/diff_panel.h"

#include "widgets/diff/row_description.h"
#include "widgets/diff/strokes.h"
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

}  // namespace ks
