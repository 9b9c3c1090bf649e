#include "widgets/bars/bar_plot.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/base/duration.h"
#include "engine/base/escape.h"
#include "widgets/controls/qt_text.h"
#include "widgets/plots/axis_ticks.h"
#include "widgets/theme/fonts.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

constexpr int bar_chart_width = 1100;
constexpr int least_bar_pitch = 15;
constexpr double bar_thickness = 0.7;

}  // namespace

BarPlot::BarPlot(std::vector<ColorKey> (*series)()) : series_(series) {
  for (QCPAxis* axis : {yAxis, yAxis2}) axis->setRangeReversed(true);
  yAxis2->setVisible(true);
  yAxis->grid()->setVisible(false);
  label_rows(*yAxis, &BarRow::label, 0.36);
  label_rows(*yAxis2, &BarRow::note, 0.22);
  set_ticks(*xAxis,
            [this](double low, double high) { return linear_ticks(low, high, viewport().width() / 150); });
  add_backdrop([this](QCPPainter& painter) { draw_selection(painter); });
}

void BarPlot::label_rows(QCPAxis& axis, std::string BarRow::*text, double widest_share) {
  set_ticks(axis, [this, text, widest_share](double low, double high) {
    std::vector<std::string> names;
    names.reserve(chart_.rows.size());
    for (const BarRow& row : chart_.rows)
      names.push_back(
          elide_text(printable(row.*text), chart_font(), viewport().width() * widest_share).toStdString());
    return category_ticks(names, low, high,
                          (viewport().height() - height_for(0) + 20) / (least_bar_pitch - 2));
  });
}

void BarPlot::show_chart(BarChart chart) {
  chart_ = std::move(chart);
  double low_s = 0;
  double high_s = 1e-9;
  for (const BarRow& row : chart_.rows) {
    for (const BarSegment& segment : row.segments) {
      low_s = std::min({low_s, segment.from_s, segment.to_s});
      high_s = std::max({high_s, segment.from_s, segment.to_s});
    }
  }
  unit_s_ = high_s >= 10 ? 1 : high_s >= 2e-3 ? 1e-3 : high_s >= 2e-6 ? 1e-6 : 1e-9;
  xAxis->setLabel(to_qt("Time (" + time_unit_name(unit_s_) + ")"));
  zoom().add({"x", xAxis, {low_s / unit_s_, 1.02 * high_s / unit_s_}});
  for (QCPAxis* axis : {yAxis, yAxis2})
    axis->setRange(-0.6, static_cast<double>(std::max<std::size_t>(chart_.rows.size(), 1)) - 0.4);
  set_title(chart_.title, chart_.subtitle);
  redraw(chart_.rows.size());
  ensure_populated();
  // Below this the rows' labels would overlap, so the window scrolls instead.
  setMinimumHeight(height_for(least_bar_pitch));
}

QSize BarPlot::natural_size() const {
  return {bar_chart_width, height_for(chart_.rows.size() <= 4 ? 48 : 24)};
}

int BarPlot::height_for(int pitch) const {
  constexpr int axis_height = 66;
  return heading_height(pitch == 0 ? viewport().width() : bar_chart_width) + axis_height +
         pitch * static_cast<int>(chart_.rows.size());
}

void BarPlot::populate() {
  const std::vector<ColorKey> keys = colors();
  std::set<std::size_t> used;
  for (std::size_t i = 0; i < chart_.rows.size(); ++i) {
    const BarRow& row = chart_.rows[i];
    const auto key = static_cast<double>(i);
    if (row.joined_at_s) {
      auto* line = new QCPCurve(xAxis, yAxis);
      line->setPen(QPen(theme().axis, 1));
      for (const double y : {key - 1, key}) line->addData(*row.joined_at_s / unit_s_, y);
      line->setLayer("grid");
    }
    add_bars(row, key, keys);
    for (const BarSegment& segment : row.segments) used.insert(segment.series);
  }
  std::vector<LegendEntry> legend;
  legend.reserve(used.size());
  for (const std::size_t series : used) legend.push_back({keys[series].name, keys[series].color});
  set_legend(std::move(legend));
  for (QCPAxis* axis : {yAxis, yAxis2}) {
    axis->setTickLength(0, 0);
    axis->setTickPen(Qt::NoPen);
    axis->setPadding(14);
    axis->setTickLabelColor(theme().text);
  }
  yAxis2->setBasePen(Qt::NoPen);
}

void BarPlot::add_bars(const BarRow& row, double key, const std::vector<ColorKey>& keys) {
  const auto runs_back = [](const BarSegment& segment) { return segment.to_s < segment.from_s; };
  const bool has_both =
      std::ranges::any_of(row.segments, runs_back) && !std::ranges::all_of(row.segments, runs_back);
  for (const BarSegment& segment : row.segments) {
    // The plot owns it.
    auto* bars = new QCPBars(yAxis, xAxis);
    bars->setPen(Qt::NoPen);
    bars->setBrush(keys[segment.series].color);
    bars->setAntialiased(true);
    bars->setWidth(has_both ? bar_thickness / 2 : bar_thickness);
    bars->setBaseValue(segment.from_s / unit_s_);
    bars->addData(key + (!has_both            ? 0
                         : runs_back(segment) ? bar_thickness / 4
                                              : -bar_thickness / 4),
                  (segment.to_s - segment.from_s) / unit_s_);
  }
}

void BarPlot::draw_selection(QCPPainter& painter) const {
  if (is_exporting() || selected().size() == 0) return;
  for (std::size_t i = 0; i < chart_.rows.size(); ++i) {
    if (std::ranges::none_of(chart_.rows[i].origins,
                             [&](const Origin& origin) { return selected().contains(origin); }))
      continue;
    const auto key = static_cast<double>(i);
    painter.fillRect(QRectF(QPointF(0, yAxis->coordToPixel(key - 0.5)),
                            QPointF(viewport().width(), yAxis->coordToPixel(key + 0.5))),
                     blend(theme().background, theme().accent, 0.18));
  }
}

const BarRow* BarPlot::row_at(QPointF position) const {
  const double key = std::round(yAxis->pixelToCoord(position.y()));
  return key >= 0 && key < static_cast<double>(chart_.rows.size())
             ? &chart_.rows[static_cast<std::size_t>(key)]
             : nullptr;
}

std::string BarPlot::tooltip_at(QPointF position) const {
  const BarRow* row = row_at(position);
  return row == nullptr ? "" : row->tooltip;
}

std::vector<Origin> BarPlot::origins_at(QPointF position) const {
  const BarRow* row = row_at(position);
  return row == nullptr ? std::vector<Origin>() : row->origins;
}

std::vector<Origin> BarPlot::origins_within(const QRect& area) const {
  const QCPRange keys(yAxis->pixelToCoord(area.top()) - bar_thickness / 2,
                      yAxis->pixelToCoord(area.bottom()) + bar_thickness / 2);
  std::vector<Origin> origins;
  for (std::size_t i = 0; i < chart_.rows.size(); ++i) {
    if (keys.contains(static_cast<double>(i)))
      origins.insert(origins.end(), chart_.rows[i].origins.begin(), chart_.rows[i].origins.end());
  }
  return origins;
}

}  // namespace ks
