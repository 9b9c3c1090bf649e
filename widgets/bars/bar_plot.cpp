#include "widgets/bars/bar_plot.h"

#include <algorithm>
#include <cmath>

#include "engine/analysis/tables/wording.h"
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
  label_rows(*yAxis2, &BarRow::note, 0.28);
  set_ticks(*xAxis,
            [this](double low, double high) { return linear_ticks(low, high, viewport().width() / 150); });
  add_backdrop([this](QCPPainter& painter) { draw_row_backgrounds(painter); });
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
  double low = 0;
  double high = 1e-9;
  std::size_t mark_count = 0;
  for (const BarRow& row : chart_.rows) {
    for (const BarSegment& segment : row.segments) {
      low = std::min({low, segment.from, segment.to});
      high = std::max({high, segment.from, segment.to});
    }
    for (const BarMark& mark : row.marks) {
      low = std::min(low, mark.value);
      high = std::max(high, mark.value);
    }
    mark_count += row.marks.size();
  }
  if (chart_.reference.empty()) {
    unit_ = high >= 10 ? 1 : high >= 2e-3 ? 1e-3 : high >= 2e-6 ? 1e-6 : 1e-9;
    xAxis->setLabel(to_qt("Time (" + time_unit_name(unit_) + ")"));
    zoom().add({"x", xAxis, {low / unit_, 1.02 * high / unit_}});
  } else {
    unit_ = 0.01;
    xAxis->setLabel(to_qt("Time against " + printable(elide(chart_.reference, 60)) + " (%)"));
    // Noise must not be blown up to the chart's width.
    const double padding = std::max(0.04 * (high - low), 0.02 - (high - low) / 2);
    zoom().add({"x", xAxis, {(low - padding) / unit_, (high + padding) / unit_}});
  }
  for (QCPAxis* axis : {yAxis, yAxis2})
    axis->setRange(-0.6, static_cast<double>(std::max<std::size_t>(chart_.rows.size(), 1)) - 0.4);
  set_title(chart_.title, chart_.subtitle);
  redraw(chart_.rows.size() + mark_count);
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
  std::map<std::size_t, std::optional<Shape>> used;
  for (std::size_t i = 0; i < chart_.rows.size(); ++i) {
    const BarRow& row = chart_.rows[i];
    const auto key = static_cast<double>(i);
    if (row.joined_at_s) {
      auto* line = new QCPCurve(xAxis, yAxis);
      line->setPen(QPen(theme().axis, 1));
      for (const double y : {key - 1, key}) line->addData(*row.joined_at_s / unit_, y);
      line->setLayer("grid");
    }
    add_bars(row, key, keys);
    for (const BarSegment& segment : row.segments) used.try_emplace(segment.series);
  }
  if (!chart_.reference.empty()) add_row_marks(keys, used);
  std::vector<LegendEntry> legend;
  legend.reserve(used.size());
  for (const auto& [series, shape] : used) legend.push_back({keys[series].name, keys[series].color, shape});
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
  const auto runs_back = [](const BarSegment& segment) { return segment.to < segment.from; };
  const bool has_both =
      std::ranges::any_of(row.segments, runs_back) && !std::ranges::all_of(row.segments, runs_back);
  for (const BarSegment& segment : row.segments) {
    // The plot owns it.
    auto* bars = new QCPBars(yAxis, xAxis);
    bars->setPen(Qt::NoPen);
    bars->setBrush(
        blend(theme().background, keys[segment.series].color, chart_.reference.empty() ? 1 : 0.35));
    bars->setAntialiased(true);
    bars->setWidth(has_both ? bar_thickness / 2 : bar_thickness);
    bars->setBaseValue(segment.from / unit_);
    bars->addData(key + (!has_both            ? 0
                         : runs_back(segment) ? bar_thickness / 4
                                              : -bar_thickness / 4),
                  (segment.to - segment.from) / unit_);
  }
}

void BarPlot::add_row_marks(const std::vector<ColorKey>& keys,
                            std::map<std::size_t, std::optional<Shape>>& used) {
  auto* no_change = new QCPItemStraightLine(this);
  no_change->point1->setCoords(0, 0);
  no_change->point2->setCoords(0, 1);
  no_change->setPen(QPen(theme().text, 1));
  std::map<std::size_t, MarkSet*> sets;
  for (std::uint32_t row = 0; row < chart_.rows.size(); ++row) {
    const std::vector<BarMark>& marks = chart_.rows[row].marks;
    for (std::uint32_t i = 0; i < marks.size(); ++i) {
      MarkSet*& set = sets[marks[i].series];
      if (set == nullptr) set = &add_marks(yAxis, xAxis, marks[i].shape, keys[marks[i].series].color);
      set->add({static_cast<double>(row), marks[i].value / unit_, row, i});
      used[marks[i].series] = marks[i].shape;
    }
  }
}

void BarPlot::draw_row_backgrounds(QCPPainter& painter) const {
  const auto is_selected = [&](const Origin& origin) {
    return !is_exporting() && selected().contains(origin);
  };
  for (std::size_t i = 0; i < chart_.rows.size(); ++i) {
    const bool has_selection =
        selected().size() > 0 && std::ranges::any_of(chart_.rows[i].origins, is_selected);
    if (!has_selection && !chart_.rows[i].is_banded) continue;
    const auto key = static_cast<double>(i);
    painter.fillRect(QRectF(QPointF(0, yAxis->coordToPixel(key - 0.5)),
                            QPointF(viewport().width(), yAxis->coordToPixel(key + 0.5))),
                     has_selection ? blend(theme().background, theme().accent, 0.18) : theme().band);
  }
}

const BarRow* BarPlot::row_at(QPointF position) const {
  const double key = std::round(yAxis->pixelToCoord(position.y()));
  return key >= 0 && key < static_cast<double>(chart_.rows.size())
             ? &chart_.rows[static_cast<std::size_t>(key)]
             : nullptr;
}

std::string BarPlot::tooltip_at(QPointF position) const {
  if (const PlotMark* mark = mark_at(position)) return chart_.rows[mark->group].marks[mark->index].tooltip;
  const BarRow* row = row_at(position);
  return row == nullptr ? "" : row->tooltip;
}

std::vector<Origin> BarPlot::origins_at(QPointF position) const {
  if (const PlotMark* mark = mark_at(position)) return {origin_of(*mark)};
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
