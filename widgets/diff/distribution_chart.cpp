#include "widgets/diff/distribution_chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/base/text.h"
#include "engine/base/units.h"
#include "widgets/controls/qt_text.h"
#include "widgets/diff/row_description.h"
#include "widgets/diff/strokes.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

std::string distribution_caption(Side side, const SideResult& result, const SampleHistogram& histogram) {
  std::string text = side == Side::ref ? "Ref" : "Cmp";
  if (!result.time_s) return text + " has no time";
  text += " " + format_seconds(*result.time_s);
  if (result.noise) text += " ± " + format_percent(*result.noise);
  if (histogram.count == 0) return text + ", no samples kept";
  text += ", " + count_of(histogram.count, "sample");
  return histogram.outside > 0 ? fmt::format("{} ({} off the scale)", text, histogram.outside) : text;
}

}  // namespace

DistributionChart::DistributionChart(QWidget* parent) : Plot(parent) {
  setObjectName("diff_distributions");
  setAccessibleName("Sample distributions of Ref and Cmp");
  setMinimumHeight(110);
  yAxis->setVisible(false);
  xAxis->ticker()->setTickCount(4);
  axisRect()->setMinimumMargins({22, 2, 22, 4});
  add_drawing([this](QCPPainter& painter) {
    draw_side(painter, Side::ref);
    draw_side(painter, Side::cmp);
  });
}

void DistributionChart::show_row(const ComparedRow& row, RowDetail detail) {
  row_ = row;
  detail_ = std::move(detail);
  const bool is_short = detail_.high_s < 1e-3;
  unit_s_ = is_short ? 1e-6 : 1e-3;
  xAxis->setLabel(is_short ? "Time (µs)" : "Time (ms)");
  xAxis->setVisible(detail_.high_s > detail_.low_s);
  xAxis->setRange(detail_.low_s / unit_s_, detail_.high_s / unit_s_);
  setAccessibleDescription(to_qt(distribution_caption(Side::ref, row_.ref, detail_.ref) + "; " +
                                 distribution_caption(Side::cmp, row_.cmp, detail_.cmp)));
  replot(rpQueuedReplot);
}

double DistributionChart::pixel_of(double time_s) const {
  return xAxis->coordToPixel(time_s / unit_s_);
}

void DistributionChart::draw_side(QPainter& painter, Side side) const {
  const SideResult& result = side == Side::ref ? row_.ref : row_.cmp;
  const SampleHistogram& histogram = side == Side::ref ? detail_.ref : detail_.cmp;
  QRectF lane = axisRect()->rect();
  lane.setHeight(lane.height() / 2);
  if (side == Side::cmp) lane.translate(0, lane.height());
  paint_label(painter, {lane.left(), lane.top() + 1, lane.width(), 15},
              distribution_caption(side, result, histogram), Qt::AlignLeft, theme().text, FontRole::small);
  lane.setTop(lane.top() + 17);
  if (!result.time_s || lane.height() < 2) return;

  const QColor color = side == Side::cmp && row_.is_changed() ? status_color(row_.status) : theme().axis;
  const QColor fill = blend(theme().background, color, 0.65);
  if (histogram.shares.empty()) {
    const double reach = result.noise.value_or(0) * *result.time_s;
    const double y = lane.center().y();
    painter.fillRect(QRectF(QPointF(pixel_of(*result.time_s - reach), y - 3),
                            QPointF(pixel_of(*result.time_s + reach), y + 3)),
                     fill);
  } else {
    const double width = lane.width() / static_cast<double>(histogram.shares.size());
    const double tallest = std::ranges::max(histogram.shares);
    for (std::size_t bin = 0; bin < histogram.shares.size(); ++bin) {
      if (histogram.shares[bin] == 0) continue;
      const double height = std::max(lane.height() * histogram.shares[bin] / tallest, 1.5);
      painter.fillRect(
          QRectF(lane.left() + width * static_cast<double>(bin), lane.bottom() - height, width - 0.8, height),
          fill);
    }
  }
  painter.setPen(QPen(theme().text, 1.5));
  painter.drawLine(QLineF(pixel_of(*result.time_s), lane.top(), pixel_of(*result.time_s), lane.bottom()));
}

std::string DistributionChart::tooltip_at(QPointF position) const {
  const QRectF plot = axisRect()->rect();
  const SampleHistogram& histogram = position.y() < plot.center().y() ? detail_.ref : detail_.cmp;
  if (!plot.contains(position) || histogram.shares.empty()) return describe_row(row_);
  const auto bins = static_cast<double>(histogram.shares.size());
  const double bin = std::min(std::floor((position.x() - plot.left()) / plot.width() * bins), bins - 1);
  const auto edge = [&](double i) {
    return format_seconds(std::lerp(detail_.low_s, detail_.high_s, i / bins));
  };
  return fmt::format("{} of the samples lie from {} to {}",
                     format_percent(histogram.shares[static_cast<std::size_t>(bin)]), edge(bin),
                     edge(bin + 1));
}

}  // namespace ks
