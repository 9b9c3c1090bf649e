#include "widgets/report/page_flow.h"

#include <qcustomplot.h>

#include <QPdfWriter>
#include <algorithm>

#include "engine/base/error.h"
#include "widgets/core/qt_text.h"
#include "widgets/export/export.h"
#include "widgets/report/table_layout.h"

namespace ks {

PageFlow::PageFlow(QPdfWriter& writer, QCPPainter& painter, std::string footer)
    : writer_(writer),
      painter_(painter),
      footer_(std::move(footer)),
      page_(QRectF(0, 0, writer.width(), writer.height()).adjusted(44, 38, -44, -46)),
      top_(page_.top()) {
  write_footer();
}

void PageFlow::write_footer() {
  const QFont font = chart_font(FontRole::small);
  const QString number = QString::number(page_number_);
  const double baseline = page_.bottom() + 24;
  painter_.setFont(font);
  painter_.setPen(theme().muted_text);
  painter_.drawText(QPointF(page_.left(), baseline), elide_text(footer_, font, page_.width() - 60));
  painter_.drawText(QPointF(page_.right() - QFontMetricsF(font).horizontalAdvance(number), baseline), number);
}

void PageFlow::new_page() {
  if (!writer_.newPage()) throw Error(ErrorKind::failed, "the PDF could not take another page");
  ++page_number_;
  top_ = page_.top();
  write_footer();
}

void PageFlow::require(double height) {
  if (room() < height && top_ > page_.top()) new_page();
}

void PageFlow::write_lines(const QStringList& lines, const QFont& font, const QColor& color, double indent) {
  const double height = font.pixelSize() * 1.4;
  for (const QString& line : lines) {
    require(height);
    painter_.setFont(font);
    painter_.setPen(color);
    painter_.drawText(QPointF(page_.left() + indent, top_ + font.pixelSize()), line);
    top_ += height;
  }
  top_ += 4;
}

void PageFlow::add_heading(std::string_view text, int pixel_size) {
  QFont font = chart_font(FontRole::strong);
  font.setPixelSize(pixel_size);
  // A heading must not end a page.
  require(pixel_size + 90);
  write_lines(wrap_text(text, font, page_.width(), 3), font, theme().text, 0);
}

void PageFlow::add_paragraph(std::string_view text, const QColor& color, bool is_bulleted) {
  const double indent = is_bulleted ? 16 : 0;
  const QStringList lines = wrap_text(text, chart_font(), page_.width() - indent, 12);
  require(static_cast<double>(lines.size()) * 17);
  if (is_bulleted) {
    painter_.setFont(chart_font());
    painter_.setPen(color);
    painter_.drawText(QPointF(page_.left() + 3, top_ + chart_font().pixelSize()), "•");
  }
  write_lines(lines, chart_font(), color, indent);
}

void PageFlow::add_chart(View& view) {
  constexpr double least_shrink = 0.8;
  const QSize size = view.natural_chart_size();
  const double full_scale = std::min({1.0, page_.width() / size.width(), page_.height() / size.height()});
  require(size.height() * std::min(full_scale, least_shrink));
  const double scale = std::min(full_scale, room() / size.height());
  painter_.save();
  painter_.translate(page_.center().x() - size.width() * scale / 2, top_);
  painter_.scale(scale, scale);
  paint_view(view, painter_, size);
  painter_.restore();
  top_ += size.height() * scale + 12;
}

void PageFlow::add_table(const Table& table) {
  const TableLayout layout(table, page_.width());
  const auto put = [&](const TableLayout::Line& line, const QColor& fill) {
    layout.paint(painter_, line, {page_.left(), top_}, fill);
    top_ += line.height;
  };
  const TableLayout::Line header = layout.header();
  // A short table moves to the next page whole.
  constexpr std::size_t most_rows_kept_together = 12;
  double opening = header.height + 30;
  for (std::size_t row = 0; row < std::min(table.rows.size(), most_rows_kept_together); ++row) {
    opening += layout.row(row).height;
  }
  require(opening);
  write_lines(wrap_text(table.title, chart_font(FontRole::strong), page_.width(), 2),
              chart_font(FontRole::strong), theme().text, 0);
  put(header, theme().grid);
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const TableLayout::Line line = layout.row(row);
    if (room() < line.height) {
      new_page();
      put(header, theme().grid);
    }
    put(line, row % 2 == 1 ? theme().band : QColor());
  }
  top_ += 18;
}

}  // namespace ks
