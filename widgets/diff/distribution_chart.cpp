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
  setMinimumSize(120, 110);
  setAutoAddPlottableToLegend(false);
  yAxis->setVisible(false);
  xAxis->ticker()->setTickCount(4);
  axisRect()->setMinimumMargins({22, 2, 22, 4});
  for (Lane* lane : {&ref_, &cmp_}) {
    lane->bars = new QCPBars(xAxis, yAxis);
    lane->bars->setPen(Qt::NoPen);
    lane->time = new QCPItemLine(this);
  }
  add_drawing([this](QCPPainter& painter) {
    for (const Side side : {Side::ref, Side::cmp}) {
      const QRectF area = axisRect()->rect();
      const double top = side == Side::ref ? area.top() : area.center().y();
      paint_label(painter, {area.left(), top + 1, area.width(), 15}, caption_of(side), Qt::AlignLeft,
                  theme().text, FontRole::small);
    }
  });
}

std::string DistributionChart::caption_of(Side side) const {
  return side == Side::ref ? distribution_caption(side, row_.ref, detail_.ref)
                           : distribution_caption(side, row_.cmp, detail_.cmp);
}

void DistributionChart::show_row(const ComparedRow& row, RowDetail detail) {
  if (row.cmp.id != row_.cmp.id) zoom().set_ranges({});
  row_ = row;
  detail_ = std::move(detail);
  const bool is_short = detail_.high_s < 1e-3;
  unit_s_ = is_short ? 1e-6 : 1e-3;
  xAxis->setLabel(is_short ? "Time (µs)" : "Time (ms)");
  xAxis->setVisible(detail_.high_s > detail_.low_s);
  zoom().add({"x", xAxis, {detail_.low_s / unit_s_, detail_.high_s / unit_s_}});
  setAccessibleDescription(to_qt(caption_of(Side::ref) + "; " + caption_of(Side::cmp)));
  replot(rpQueuedReplot);
}

void DistributionChart::updateLayout() {
  Plot::updateLayout();
  // The vertical axis counts pixels, as each lane leaves a fixed room for its caption.
  yAxis->setRange(0, std::max(axisRect()->height(), 1));
  fill_lane(ref_, Side::ref);
  fill_lane(cmp_, Side::cmp);
}

void DistributionChart::fill_lane(const Lane& lane, Side side) {
  const SideResult& result = side == Side::ref ? row_.ref : row_.cmp;
  const std::vector<double>& shares = (side == Side::ref ? detail_.ref : detail_.cmp).shares;
  const double base = side == Side::ref ? yAxis->range().center() : 0;
  const double height = yAxis->range().center() - 17;
  const double time = result.time_s.value_or(0) / unit_s_;
  lane.time->setVisible(result.time_s && height >= 2);
  lane.time->setPen(QPen(theme().text, 1.5));
  lane.time->start->setCoords(time, base);
  lane.time->end->setCoords(time, base + height);

  const QColor color = side == Side::cmp && row_.is_changed() ? status_color(row_.status) : theme().axis;
  lane.bars->setVisible(lane.time->visible());
  lane.bars->setBrush(blend(theme().background, color, 0.65));
  lane.bars->data()->clear();
  if (shares.empty()) {
    // Without samples, one flat bar spans the noise.
    lane.bars->setBaseValue(base + height / 2 - 3);
    lane.bars->setWidth(2 * result.noise.value_or(0) * time);
    lane.bars->addData(time, 6);
    return;
  }
  const double step = (detail_.high_s - detail_.low_s) / unit_s_ / static_cast<double>(shares.size());
  const double tallest = std::ranges::max(shares);
  lane.bars->setBaseValue(base);
  lane.bars->setWidth(step * 0.9);
  for (std::size_t bin = 0; bin < shares.size(); ++bin) {
    const double centre = detail_.low_s / unit_s_ + step * (static_cast<double>(bin) + 0.5);
    if (shares[bin] > 0) lane.bars->addData(centre, std::max(height * shares[bin] / tallest, 1.5));
  }
}

std::string DistributionChart::tooltip_at(QPointF position) const {
  const QRectF plot = axisRect()->rect();
  const SampleHistogram& histogram = position.y() < plot.center().y() ? detail_.ref : detail_.cmp;
  if (!plot.contains(position) || histogram.shares.empty()) return describe_row(row_);
  const auto bins = static_cast<double>(histogram.shares.size());
  const double share =
      (xAxis->pixelToCoord(position.x()) * unit_s_ - detail_.low_s) / (detail_.high_s - detail_.low_s);
  const double bin = std::clamp(std::floor(share * bins), 0.0, bins - 1);
  const auto edge = [&](double i) {
    return format_seconds(std::lerp(detail_.low_s, detail_.high_s, i / bins));
  };
  return fmt::format("{} of the samples lie from {} to {}",
                     format_percent(histogram.shares[static_cast<std::size_t>(bin)]), edge(bin),
                     edge(bin + 1));
}

}  // namespace ks
