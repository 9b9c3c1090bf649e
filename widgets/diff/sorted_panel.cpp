#include "widgets/diff/sorted_panel.h"

#include <algorithm>
#include <cmath>

#include "engine/base/text.h"
#include "widgets/diff/diff_chart.h"
#include "widgets/diff/strokes.h"
#include "widgets/theme/theme.h"

namespace ks {

SortedPanel::SortedPanel(DiffChart& chart)
    : DiffPanel(chart),
      scale_(content().comparison, content().by_change),
      ranks_(add_bare_axis(QCPAxis::atBottom)),
      changes_(add_change_axis(QCPAxis::atLeft, "sorted.y", scale_, 26)) {
  ranks_->setTicks(false);
  ranks_->setTickLabels(false);
  const auto count = static_cast<double>(content().by_change.size());
  chart.zoom().add({"sorted.x", ranks_, {0.5 - count * 0.012, 0.5 + count * 1.012}});
  add_changes(ranks_, changes_, content().by_change, scale_);
}

void SortedPanel::arrange() {
  setMargins({qCeil(label_width("+100%")) + 8, caption_height, 0, 20});
  const double pitch = width() / ranks_->range().size();
  size_changes(std::clamp(pitch * 0.6, 2.2, 4.0), std::clamp(pitch * 0.55, 1.0, 2.0), 0.45);
}

void SortedPanel::draw(QCPPainter* painter) {
  paint_caption(*painter, "Change in time, sorted",
                count_of(content().by_change.size(), "row") + ", each with its interval" +
                    (scale_.is_compressed() ? "; log-like scale" : ""));
  const QRectF plot = rect();
  const double margin = content().comparison.margin.relative;
  const auto corner = [&](double x, double change) {
    return QPointF(x, changes_->coordToPixel(scale_.position(change)));
  };
  painter->fillRect(QRectF(corner(plot.left(), margin), corner(plot.right(), -margin)) & plot,
                    margin_color());

  const QRectF below(plot.left(), plot.bottom() + 2, plot.width(), 18);
  const std::string more = content().cmp_name + " takes more time →";
  paint_label(*painter, below, "← " + content().cmp_name + " takes less time", Qt::AlignLeft,
              theme().muted_text, FontRole::small);
  if (plot.width() > 2 * label_width(more, FontRole::small))
    paint_label(*painter, below, more, Qt::AlignRight, theme().muted_text, FontRole::small);
}

std::vector<std::size_t> SortedPanel::rows_at(QPointF position) const {
  const auto& rows = content().by_change;
  const double rank = std::round(ranks_->pixelToCoord(position.x()));
  if (!rect().contains(position.toPoint()) || rank < 1 || rank > static_cast<double>(rows.size())) return {};
  const std::size_t index = rows[static_cast<std::size_t>(rank) - 1];
  const ChangeEstimate estimate = row(index).estimate.value_or(ChangeEstimate());
  const QCPRange interval(scale_.position(estimate.low), scale_.position(estimate.high));
  return interval.contains(changes_->pixelToCoord(position.y())) ? std::vector{index}
                                                                 : std::vector<std::size_t>();
}

}  // namespace ks
