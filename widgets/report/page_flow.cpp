#include "widgets/report/page_flow.h"

#include <qcustomplot.h>

#include <algorithm>
#include <limits>

#include "widgets/controls/qt_text.h"
#include "widgets/export/pdf.h"
#include "widgets/export/picture.h"
#include "widgets/report/table_layout.h"
#include "widgets/theme/fonts.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

constexpr QMarginsF page_margins(40, 34, 40, 44);
constexpr double page_body_height = report_page_size.height() - page_margins.top() - page_margins.bottom();
constexpr double page_paragraph_gap = 4;
constexpr double page_table_gap = 16;
constexpr double comfortable_chart_scale = 0.74;
/// A table is split only where this many rows stay on each side of the break.
constexpr std::size_t least_rows_on_a_page = 4;
constexpr std::size_t most_rows_kept_together = 12;

struct PageType {
  FontRole role = FontRole::label;
  int pixel_size = 12;
  double space_above = 0;
  /// The room that what follows needs, so that a heading does not end a page.
  double room_below = 0;
  int most_lines = 12;

  double line_height() const { return pixel_size * 1.4; }
  double height(qsizetype lines) const {
    return space_above + line_height() * static_cast<double>(lines) + page_paragraph_gap;
  }
};

PageType page_type(TextStyle style) {
  switch (style) {
    case TextStyle::title: return {.role = FontRole::strong, .pixel_size = 22, .most_lines = 3};
    case TextStyle::heading: return {FontRole::strong, 17, 10, 60, 3};
    case TextStyle::warning: return {FontRole::strong};
    case TextStyle::caption: return {.role = FontRole::strong, .most_lines = 3};
    case TextStyle::body: return {.most_lines = std::numeric_limits<int>::max()};
    case TextStyle::note:
    case TextStyle::bullet: break;
  }
  return {};
}

/// The end of the rows from `first` on that must share a page.
std::size_t end_of_opening(const Table& table, std::size_t first) {
  return table.rows.size() - first <= most_rows_kept_together ? table.rows.size()
                                                              : first + least_rows_on_a_page;
}

double captioned_height(const TableLayout& layout, std::size_t first, std::size_t end) {
  return page_type(TextStyle::caption).height(1) + layout.height(first, end);
}

}  // namespace

QSizeF page_size_for(const PageChart& chart, double height_above) {
  constexpr double least_scale = 0.6;
  // Readers refuse a page of more than 200 inches.
  constexpr double tallest_body = 199.0 * logical_dots_per_inch;
  const double height = chart.size.height();
  if (height_above + height * least_scale <= page_body_height) return report_page_size;
  const double wanted = std::min(height_above + height * comfortable_chart_scale, tallest_body);
  return report_page_size + QSizeF(0, wanted - page_body_height);
}

PageFlow::PageFlow(QPdfWriter& writer, QCPPainter& painter, std::string footer, QSizeF first_page)
    : writer_(writer), painter_(painter), footer_(std::move(footer)) {
  open_page(first_page);
}

void PageFlow::open_page(QSizeF size) {
  page_ = QRectF({}, size) - page_margins;
  top_ = page_.top();
  // The file rounds a page's size up.
  painter_.fillRect(QRectF({}, size + QSizeF(3, 3)), theme().background);
  const QFont font = chart_font(FontRole::small);
  const double y = page_.bottom() + 20;
  painter_.setFont(font);
  painter_.setPen(theme().muted_text);
  draw_text(painter_, {page_.left(), y}, elide_text(footer_, font, page_.width() - 60));
  draw_text(painter_, {page_.right(), y}, QString::number(++page_number_), Qt::AlignRight);
}

void PageFlow::new_page(QSizeF size) {
  start_pdf_page(writer_, size);
  open_page(size);
}

void PageFlow::require(double height) {
  if (room() < height && !is_page_empty()) new_page();
}

void PageFlow::add_text(std::string_view text, TextStyle style) {
  const PageType type = page_type(style);
  QFont font = chart_font(type.role);
  font.setPixelSize(type.pixel_size);
  const double indent = style == TextStyle::bullet ? 16 : 0;
  const QStringList lines = wrap_text(text, font, page_.width() - indent, type.most_lines);
  if (style != TextStyle::body) require(type.height(lines.size()) + type.room_below);
  if (!is_page_empty()) top_ += type.space_above;
  const QColor plain = style == TextStyle::note ? theme().muted_text : theme().text;
  for (qsizetype i = 0; i < lines.size(); ++i) {
    require(type.line_height());
    painter_.setFont(font);
    painter_.setPen(style == TextStyle::warning ? theme().caution : plain);
    const QPointF start(page_.left(), top_ + type.pixel_size);
    if (style == TextStyle::bullet && i == 0) painter_.drawText(start + QPointF(3, 0), "•");
    painter_.drawText(start + QPointF(indent, 0), lines[i]);
    top_ += type.line_height();
  }
  top_ += page_paragraph_gap;
}

void PageFlow::place_chart(const PageChart& chart, double height) {
  // Less room than its own size would cost a chart some of its parts, so it gets smaller type instead.
  const double scale = std::min({1.0, page_.width() / chart.size.width(), height / chart.size.height()});
  painter_.save();
  painter_.translate(page_.left(), top_);
  painter_.scale(scale, scale);
  paint_view(*chart.view, painter_, (QSizeF(page_.width(), height) / scale).toSize());
  painter_.restore();
  top_ += height;
}

void PageFlow::add_chart_here(const PageChart& chart) {
  // Only very many notices leave less.
  require(page_body_height / 3);
  place_chart(chart, std::min<double>(chart.size.height(), room()));
}

void PageFlow::add_charts(std::span<const PageChart> charts) {
  constexpr double most_growth = 1.3;
  constexpr double least_room_for_tables = 280;
  while (!charts.empty()) {
    double height = charts.front().size.height();
    if (const QSizeF page = page_size_for(charts.front()); page != report_page_size) {
      new_page(page);
    } else {
      require(height * comfortable_chart_scale);
    }
    std::size_t count = 1;
    while (count < charts.size() &&
           (height + charts[count].size.height()) * comfortable_chart_scale <= room()) {
      height += charts[count++].size.height();
    }
    // Tables can use what the last chart leaves.
    const bool is_room_useful = count == charts.size() && room() - height > least_room_for_tables;
    const double factor = is_room_useful ? 1 : std::min(room() / height, most_growth);
    for (const PageChart& chart : charts.first(count)) place_chart(chart, chart.size.height() * factor);
    charts = charts.subspan(count);
  }
}

bool PageFlow::has_room_for(std::span<const Table> tables) const {
  double height = page_type(TextStyle::heading).height(1) - page_table_gap;
  for (const Table& table : tables) {
    height += page_table_gap + captioned_height(TableLayout(table, page_.width()), 0, table.rows.size());
  }
  return height <= room();
}

void PageFlow::add_tables(std::string_view heading, std::span<const Table> tables) {
  if (tables.empty()) return;
  require(page_type(TextStyle::heading).height(1) +
          captioned_height(TableLayout(tables.front(), page_.width()), 0, end_of_opening(tables.front(), 0)));
  add_text(heading, TextStyle::heading);
  for (const Table& table : tables) add_table(table);
}

void PageFlow::add_table(const Table& table) {
  const TableLayout layout(table, page_.width());
  const std::size_t count = table.rows.size();
  for (std::size_t first = 0; first < count;) {
    require(captioned_height(layout, first, end_of_opening(table, first)));
    add_text(first == 0 ? table.title : table.title + ", continued", TextStyle::caption);
    std::size_t end = first + 1;
    while (end < count && layout.height(first, end + 1) <= room()) ++end;
    if (end < count && end > end_of_opening(table, first)) end = std::min(end, count - least_rows_on_a_page);
    layout.paint(painter_, {page_.left(), top_}, first, end);
    top_ += layout.height(first, end) + page_table_gap;
    first = end;
    if (first < count) new_page();
  }
}

}  // namespace ks
