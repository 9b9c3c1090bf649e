// Sets text, charts and tables down the pages of a PDF, starting a new page where one is full.
#pragma once

#include <QColor>
#include <QRectF>
#include <string>

#include "engine/base/table.h"
#include "widgets/theme/fonts.h"

class QCPPainter;
class QPdfWriter;

namespace ks {

class View;

class PageFlow {
 public:
  /// The painter must be active on the writer. Every page carries `footer` and its number.
  PageFlow(QPdfWriter& writer, QCPPainter& painter, std::string footer);

  /// Goes to a new page, unless this one has `height` left or is still empty.
  void require(double height);
  void skip(double height) { top_ += height; }
  void add_heading(std::string_view text, int pixel_size);
  void add_paragraph(std::string_view text, const QColor& color, bool is_bulleted = false);
  /// Shrinks a chart a little to keep it on this page, and as far as needed to keep it on one.
  void add_chart(View& view);
  /// Shrinks the type and wraps long cells to fit the width. The header repeats on every page.
  void add_table(const Table& table);

 private:
  void new_page();
  void write_footer();
  void write_lines(const QStringList& lines, const QFont& font, const QColor& color, double indent);
  double room() const { return page_.bottom() - top_; }

  QPdfWriter& writer_;
  QCPPainter& painter_;
  std::string footer_;
  QRectF page_;
  double top_;
  int page_number_ = 1;
};

}  // namespace ks
