#include "widgets/diff/sorted_panel.h"

#include <QLineF>
#include <algorithm>
#include <map>

#include "engine/base/text.h"
#include "widgets/diff/strokes.h"
#include "widgets/theme/marker.h"
#include "widgets/theme/theme.h"

namespace ks {

SortedPanel::SortedPanel(const DiffContent& content, const QRectF& area)
    : DiffPanel(content, area),
      plot_(area.adjusted(label_width("+100%") + 8, caption_height, 0, -20)),
      scale_(content.comparison, content.by_change, plot_.bottom() - 6, plot_.top() + 6),
      pitch_((plot_.width() - 12) / static_cast<double>(content.by_change.size())) {}

QPointF SortedPanel::point_of(std::size_t rank) const {
  return {plot_.left() + 6 + (static_cast<double>(rank) + 0.5) * pitch_,
          scale_.pixel(row(content().by_change[rank]).change())};
}

std::vector<std::size_t> SortedPanel::distinct_ranks() const {
  std::vector<std::size_t> ranks;
  std::map<RowStatus, QPointF> last_drawn;
  for (std::size_t rank = 0; rank < content().by_change.size(); ++rank) {
    QPointF& last = last_drawn[row(content().by_change[rank]).status];
    if ((point_of(rank) - last).manhattanLength() < 0.5) continue;
    last = point_of(rank);
    ranks.push_back(rank);
  }
  return ranks;
}

void SortedPanel::paint_frame(QPainter& painter) const {
  const double margin = content().comparison.margin.relative;
  painter.fillRect(
      QRectF(QPointF(plot_.left(), scale_.pixel(margin)), QPointF(plot_.right(), scale_.pixel(-margin))),
      margin_color());
  for (const double tick : scale_.ticks(std::clamp(plot_.height() / 9, 14.0, 26.0))) {
    const double y = scale_.pixel(tick);
    painter.setPen(QPen(tick == 0 ? theme().axis : theme().grid, 1));
    painter.drawLine(QLineF(plot_.left(), y, plot_.right(), y));
    paint_label(painter, QRectF(area().left(), y - 8, plot_.left() - area().left() - 6, 16),
                change_tick_label(tick), Qt::AlignRight, theme().muted_text);
  }
  const QRectF below(plot_.left(), plot_.bottom() + 2, plot_.width(), 18);
  paint_label(painter, below, "← Cmp takes less time", Qt::AlignLeft, theme().muted_text, FontRole::small);
  if (plot_.width() > 2 * label_width("Cmp takes more time → ", FontRole::small)) {
    paint_label(painter, below, "Cmp takes more time →", Qt::AlignRight, theme().muted_text, FontRole::small);
  }
}

void SortedPanel::paint(QPainter& painter, const std::vector<std::size_t>& selected) const {
  const auto& rows = content().by_change;
  paint_caption(painter, "Change in time, sorted",
                count_of(rows.size(), "row") + ", each with its interval" +
                    (scale_.is_compressed() ? "; log-like scale" : ""));
  paint_frame(painter);

  const auto ranks = distinct_ranks();
  for (const std::size_t rank : ranks) {
    const auto& estimate = row(rows[rank]).estimate;
    if (!estimate) continue;
    const double x = point_of(rank).x();
    const QColor color = blend(theme().background, theme().verdict_color(estimate->verdict), 0.45);
    painter.setPen(QPen(color, std::clamp(pitch_ * 0.55, 0.8, 2.0), Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(QLineF(x, scale_.pixel(estimate->low), x, scale_.pixel(estimate->high)));
    for (const double bound : {estimate->low, estimate->high}) {
      if (!scale_.covers(bound))
        paint_open_end(painter, {x, scale_.pixel(bound)}, {0, bound > 0 ? -1.0 : 1.0}, 3);
    }
  }
  const double radius = std::clamp(pitch_ * 0.6, 2.2, 4.0);
  // Changed rows go on top, so that a lone one is never buried.
  for (const Verdict verdict : {Verdict::same, Verdict::unsure, Verdict::faster, Verdict::slower}) {
    for (const std::size_t rank : ranks) {
      const auto& estimate = row(rows[rank]).estimate;
      if (!estimate || estimate->verdict != verdict) continue;
      draw_marker(painter, point_of(rank), verdict_shape(verdict),
                  verdict == Verdict::same ? radius * 0.8 : radius, theme().verdict_color(verdict));
    }
  }
  painter.setPen(QPen(theme().text, 1.5));
  painter.setBrush(Qt::NoBrush);
  double last_x = 0;
  for (std::size_t rank = 0; rank < rows.size() && !selected.empty(); ++rank) {
    if (!std::ranges::binary_search(selected, rows[rank]) || point_of(rank).x() - last_x < 0.5) continue;
    last_x = point_of(rank).x();
    painter.drawEllipse(point_of(rank), radius + 3.5, radius + 3.5);
  }
}

std::vector<std::size_t> SortedPanel::rows_at(QPointF position) const {
  std::vector<std::size_t> nearest;
  double least = std::max(8.0, pitch_ / 2);
  for (std::size_t rank = 0; rank < content().by_change.size(); ++rank) {
    const auto& estimate = row(content().by_change[rank]).estimate;
    if (!estimate) continue;
    // A point on the interval counts, but the mark itself counts more.
    const QPointF mark = point_of(rank);
    const double low = scale_.pixel(estimate->low);
    const double high = scale_.pixel(estimate->high);
    const QPointF on_interval(mark.x(), std::clamp(position.y(), std::min(low, high), std::max(low, high)));
    const double distance =
        std::min(QLineF(position, mark).length(), QLineF(position, on_interval).length() + 5);
    if (distance < least) {
      least = distance;
      nearest = {content().by_change[rank]};
    }
  }
  return nearest;
}

}  // namespace ks
