#include "widgets/plots/chart_heading.h"

#include <algorithm>
#include <utility>

#include "widgets/controls/qt_text.h"
#include "widgets/theme/fonts.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

constexpr int heading_margin = 14;
constexpr int heading_top = 8;
constexpr int title_line_height = 21;
constexpr int subtitle_line_height = 17;

}  // namespace

ChartHeading::ChartHeading(QCustomPlot* plot) : QCPLayoutElement(plot) {
  setAutoMargins(QCP::msNone);
}

void ChartHeading::set_title(std::string title, std::string subtitle) {
  title_ = std::move(title);
  subtitle_ = std::move(subtitle);
  lines_ = {};
}

int ChartHeading::height_at(int width, bool is_brief) const {
  const Lines& lines = lines_at(width, is_brief);
  const qsizetype text =
      title_line_height * lines.title.size() + subtitle_line_height * lines.subtitle.size();
  return text > 0 ? heading_top + static_cast<int>(text) : 0;
}

QSize ChartHeading::minimumOuterSizeHint() const {
  return {0, height_at(mParentPlot->viewport().width())};
}

QSize ChartHeading::maximumOuterSizeHint() const {
  return {QWIDGETSIZE_MAX, minimumOuterSizeHint().height()};
}

const ChartHeading::Lines& ChartHeading::lines_at(int width, bool is_brief) const {
  if (lines_.width == width && lines_.is_brief == is_brief) return lines_;
  const int room = std::max(width - 2 * heading_margin, 40);
  return lines_ = {width, is_brief, wrap_text(title_, chart_font(FontRole::title), room, 2),
                   wrap_text(subtitle_, chart_font(), room, is_brief ? 1 : 4)};
}

void ChartHeading::draw(QCPPainter* painter) {
  QPoint baseline = mOuterRect.topLeft() + QPoint(heading_margin, heading_top - 4);
  const auto write = [&](const QStringList& texts, FontRole role, const QColor& color, int line_height) {
    painter->setFont(chart_font(role));
    painter->setPen(color);
    for (const QString& text : texts) painter->drawText(baseline += QPoint(0, line_height), text);
  };
  const Lines& lines = lines_at(mParentPlot->viewport().width(), is_brief_);
  write(lines.title, FontRole::title, theme().text, title_line_height);
  write(lines.subtitle, FontRole::label, theme().muted_text, subtitle_line_height);
}

}  // namespace ks
