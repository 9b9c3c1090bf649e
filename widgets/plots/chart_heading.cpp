#include "widgets/plots/chart_heading.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "widgets/controls/qt_text.h"
#include "widgets/theme/fonts.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

constexpr double heading_margin = 14;
constexpr double legend_line_height = 19;
constexpr int max_legend_lines = 6;

double legend_key_width(const LegendEntry& entry) {
  return entry.line == Qt::NoPen ? 16 : 30;
}

void draw_legend_key(QPainter& painter, const LegendEntry& entry, QPointF label_baseline) {
  const double width = legend_key_width(entry) - 5;
  const QPointF centre = label_baseline - QPointF(5 + width / 2, 4.2);
  if (entry.line != Qt::NoPen) {
    painter.setPen(QPen(entry.color, 1.6, entry.line, Qt::FlatCap));
    painter.drawLine(centre - QPointF(width / 2, 0), centre + QPointF(width / 2, 0));
  }
  if (entry.shape) {
    draw_marker(painter, centre, *entry.shape, 4, entry.color);
  } else if (entry.line == Qt::NoPen) {
    draw_marker(painter, centre, Shape::square, 6, entry.color);
  }
}

}  // namespace

ChartHeading::ChartHeading(QCustomPlot* plot) : QCPLayoutElement(plot) {
  setAutoMargins(QCP::msNone);
}

void ChartHeading::set_title(std::string title, std::string subtitle) {
  title_ = std::move(title);
  subtitle_ = std::move(subtitle);
  arrangement_ = {};
}

void ChartHeading::set_legend(std::vector<LegendEntry> entries) {
  entries_ = std::move(entries);
  arrangement_ = {};
}

void ChartHeading::set_brief(bool is_brief) {
  if (std::exchange(is_brief_, is_brief) != is_brief) arrangement_ = {};
}

int ChartHeading::height_at(int width) const {
  return static_cast<int>(std::ceil(arranged(width).height));
}

QSize ChartHeading::minimumOuterSizeHint() const {
  return {0, height_at(mParentPlot->viewport().width())};
}

QSize ChartHeading::maximumOuterSizeHint() const {
  return {QWIDGETSIZE_MAX, minimumOuterSizeHint().height()};
}

const ChartHeading::Arrangement& ChartHeading::arranged(int width) const {
  if (arrangement_.width == width) return arrangement_;
  arrangement_ = {.width = width, .height = title_.empty() && entries_.empty() ? 0.0 : 8.0};
  const double text_width = std::max(width - 2 * heading_margin, 40.0);
  const auto place = [&](const QStringList& lines, double line_height, std::vector<Run>& runs) {
    for (const QString& line : lines) {
      arrangement_.height += line_height;
      runs.push_back({line, {heading_margin, arrangement_.height - 4}});
    }
  };
  place(wrap_text(title_, chart_font(FontRole::title), text_width, 2), 21, arrangement_.title);
  place(wrap_text(subtitle_, chart_font(), text_width, is_brief_ ? 1 : 4), 17, arrangement_.subtitle);
  if (!entries_.empty()) arrange_legend(text_width);
  return arrangement_;
}

void ChartHeading::arrange_legend(double text_width) const {
  const QFontMetricsF metrics(chart_font());
  const double overflow_width = metrics.horizontalAdvance("and 0000 more");
  arrangement_.height += legend_line_height + 4;
  double x = 0;
  int line = 1;
  for (const LegendEntry& entry : entries_) {
    const double key_width = legend_key_width(entry);
    const QString label = elide_text(entry.label, chart_font(), std::min(text_width - key_width, 480.0));
    const double width = key_width + metrics.horizontalAdvance(label);
    if (x > 0 && x + width > text_width && line < max_legend_lines) {
      x = 0;
      ++line;
      arrangement_.height += legend_line_height;
    }
    const QPointF start(heading_margin + x, arrangement_.height - 5);
    const std::size_t left = entries_.size() - arrangement_.legend.size();
    if (line == max_legend_lines && x + width + (left > 1 ? overflow_width + 16 : 0) > text_width) {
      arrangement_.overflow = Run{QString("and %1 more").arg(left), start};
      return;
    }
    arrangement_.legend.push_back({label, start + QPointF(key_width, 0)});
    x += width + 16;
  }
}

void ChartHeading::draw(QCPPainter* painter) {
  const Arrangement& parts = arranged(mParentPlot->viewport().width());
  painter->setRenderHint(QPainter::Antialiasing);
  painter->translate(mOuterRect.topLeft());
  const auto write = [&](const std::vector<Run>& runs, FontRole role, const QColor& color) {
    painter->setFont(chart_font(role));
    painter->setPen(color);
    for (const Run& run : runs) painter->drawText(run.baseline, run.text);
  };
  write(parts.title, FontRole::title, theme().text);
  write(parts.subtitle, FontRole::label, theme().muted_text);
  write(parts.legend, FontRole::label, theme().text);
  if (parts.overflow) write({*parts.overflow}, FontRole::label, theme().muted_text);
  for (std::size_t i = 0; i < parts.legend.size(); ++i) {
    draw_legend_key(*painter, entries_[i], parts.legend[i].baseline);
  }
}

}  // namespace ks
