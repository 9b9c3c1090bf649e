// Sets text, charts and tables down the pages of a PDF, starting a new page where one is full.
#pragma once

#include <QRectF>
#include <QSizeF>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "engine/base/table.h"

class QCPPainter;
class QPdfWriter;

namespace ks {

class View;

/// Landscape A4 in logical pixels, since charts and tables are wide.
inline constexpr QSizeF report_page_size(1122.67, 793.33);

enum class TextStyle : std::uint8_t { title, heading, caption, note, body, bullet, warning };

struct PageChart {
  View* view;
  /// The size at which it has all its parts.
  QSize size;
};

/// The usual size, or a taller one where the chart would be too small to read below `height_above`.
QSizeF page_size_for(const PageChart& chart, double height_above = 0);

class PageFlow {
 public:
  /// The painter must be active on the writer. Every page carries `footer` and its number.
  PageFlow(QPdfWriter& writer, QCPPainter& painter, std::string footer, QSizeF first_page);

  void add_text(std::string_view text, TextStyle style);
  /// Charts share a page where they can, and shrink or grow a little to fill it. One that is far too tall
  /// for a page gets a taller page.
  void add_charts(std::span<const PageChart> charts);
  /// Shrinks the chart to what is left of this page.
  void add_chart_here(const PageChart& chart);
  /// Shrinks the type and wraps long cells to fit the width. A table's title and header repeat on each page.
  void add_tables(std::string_view heading, std::span<const Table> tables);
  /// Whether these tables and their heading would fit in what is left of this page.
  bool has_room_for(std::span<const Table> tables) const;

 private:
  void open_page(QSizeF size);
  void new_page(QSizeF size = report_page_size);
  /// Goes to a new page, unless this one has `height` left or is still empty.
  void require(double height);
  void place_chart(const PageChart& chart, double height);
  void add_table(const Table& table);
  double room() const { return page_.bottom() - top_; }
  bool is_page_empty() const { return top_ == page_.top(); }

  QPdfWriter& writer_;
  QCPPainter& painter_;
  std::string footer_;
  /// Inside the margins.
  QRectF page_;
  double top_ = 0;
  int page_number_ = 0;
};

}  // namespace ks
