#include "widgets/diff/heat_cells.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/base/text.h"
#include "widgets/diff/change_scale.h"
#include "widgets/diff/diff_chart.h"
#include "widgets/diff/strokes.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

constexpr double heat_whole_percent_from = 0.1;

double heat_strength(const HeatCell& cell) {
  return std::abs(std::log1p(std::max(cell.mean_change, -0.99)));
}

std::string heat_counts(const HeatCell& cell) {
  const auto count = [&](std::string_view mark, std::size_t rows) {
    if (rows == 0) return std::string();
    return cell.rows.size() == 1 ? std::string(mark) : fmt::format("{}{} ", mark, rows);
  };
  return std::string(trim(count("▲", cell.slower) + count("▼", cell.faster)));
}

/// QCustomPlot takes the centres of the outer cells, but the edges of a lone one.
QCPRange heat_range(int count) {
  return count == 1 ? QCPRange(-0.5, 0.5) : QCPRange(0, count - 1);
}

}  // namespace

HeatCells::HeatCells(const DiffChart& chart, QCPAxis* columns, QCPAxis* lines)
    : QCPColorMap(columns, lines), chart_(chart), map_(chart.content().heat) {
  QCPColorGradient colors;
  colors.setColorStops({{0, chart.color_of(Verdict::faster)},
                        {0.5, blend(theme().background, theme().axis, 0.08)},
                        {1, chart.color_of(Verdict::slower)}});
  setGradient(colors);
  setDataRange({-1, 1});
  setInterpolate(false);

  // The size of change, as a log ratio, that gets the full colour.
  double saturation = std::max(4 * chart.content().comparison.margin.relative, 0.02);
  for (const HeatCell& cell : map_.cells) saturation = std::max(saturation, heat_strength(cell));
  data()->setSize(static_cast<int>(map_.x.labels.size()), static_cast<int>(map_.y.labels.size()));
  data()->setRange(heat_range(data()->keySize()), heat_range(data()->valueSize()));
  for (int line = 0; line < data()->valueSize(); ++line) {
    for (int column = 0; column < data()->keySize(); ++column) {
      const HeatCell& cell = map_.at(column, line);
      // Noise must not look like a finding, so a cell with no changed row stays pale.
      const double strength =
          std::pow(heat_strength(cell) / saturation, 0.7) * (cell.slower + cell.faster > 0 ? 0.95 : 0.3);
      data()->setCell(column, line, std::copysign(strength, cell.mean_change));
      if (cell.rows.empty()) data()->setAlpha(column, line, 0);
    }
  }
}

void HeatCells::draw(QCPPainter* painter) {
  // Into an SVG or a PDF, QCPColorMap would put a bitmap.
  const bool is_vector = painter->modes().testFlag(QCPPainter::pmVectorized);
  if (!is_vector) QCPColorMap::draw(painter);
  std::vector<QRectF> selected;
  for (int line = 0; line < data()->valueSize(); ++line) {
    for (int column = 0; column < data()->keySize(); ++column) {
      const HeatCell& cell = map_.at(column, line);
      const QRectF box(coordsToPixels(column - 0.5, line - 0.5), coordsToPixels(column + 0.5, line + 0.5));
      if (cell.rows.empty() || !box.intersects(clipRect())) continue;
      const QColor fill = mGradient.color(data()->cell(column, line), mDataRange);
      if (is_vector) painter->fillRect(box, fill);
      paint_numbers(*painter, cell, box, fill);
      if (std::ranges::any_of(cell.rows, [&](std::size_t row) { return chart_.is_selected(row); }))
        selected.push_back(box);
    }
  }
  const QPointF first = coordsToPixels(-0.5, -0.5);
  const QPointF pitch = coordsToPixels(0.5, 0.5) - first;
  const QRectF area = clipRect();
  const double gap = std::min({1.0, pitch.x() / 8, pitch.y() / 8});
  for (int i = 0; i <= data()->keySize(); ++i)
    painter->fillRect(QRectF(first.x() + i * pitch.x() - gap, area.top(), 2 * gap, area.height()),
                      theme().background);
  for (int i = 0; i <= data()->valueSize(); ++i)
    painter->fillRect(QRectF(area.left(), first.y() + i * pitch.y() - gap, area.width(), 2 * gap),
                      theme().background);
  painter->setPen(QPen(theme().text, 1.5));
  painter->setBrush(Qt::NoBrush);
  for (const QRectF& box : selected) painter->drawRect(box.adjusted(gap, gap, -gap, -gap));
}

void HeatCells::paint_numbers(QPainter& painter, const HeatCell& cell, const QRectF& box,
                              const QColor& fill) const {
  if (box.height() < 13) return;
  const bool has_change = cell.slower + cell.faster > 0;
  const QColor ink = has_change ? text_color_on(fill) : theme().muted_text;
  const std::string value = short_change(cell.mean_change, heat_whole_percent_from);
  const std::string counts = heat_counts(cell);
  const auto fits = [&](const std::string& text) {
    return label_width(text, FontRole::small) <= box.width() - 4;
  };
  const auto write = [&](const std::string& text, double shift, const QColor& color) {
    paint_label(painter, box.translated(0, shift), text, Qt::AlignHCenter, color, FontRole::small);
  };
  if (has_change && box.height() >= 28 && fits(value) && fits(counts)) {
    write(value, -6.5, ink);
    write(counts, 6.5, blend(ink, fill, 0.25));
  } else if (has_change && fits(value + " " + counts)) {
    write(value + " " + counts, 0, ink);
  } else if (fits(value)) {
    write(value, 0, ink);
  } else if (fits(counts)) {
    write(counts, 0, ink);
  }
}

}  // namespace ks
