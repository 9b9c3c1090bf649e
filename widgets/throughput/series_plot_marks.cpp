// The lines and marks of a series chart. Its layout is in series_plot.cpp.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>

#include "engine/base/escape.h"
#include "widgets/controls/qt_text.h"
#include "widgets/theme/fonts.h"
#include "widgets/theme/theme.h"
#include "widgets/throughput/series_plot.h"

namespace ks {
namespace {

QPen ceiling_pen(const Ceiling& ceiling) {
  return {theme().muted_text, 1.3, ceiling.is_measured ? Qt::SolidLine : Qt::DashLine, Qt::FlatCap};
}

/// Stroking a long, jagged line as one path takes Qt seconds.
class SeriesGraph : public QCPGraph {
 public:
  using QCPGraph::QCPGraph;

 protected:
  void drawLinePlot(QCPPainter* painter, const QVector<QPointF>& line) const override {
    if (line.size() <= 200) return painter->drawPolyline(line);
    for (qsizetype first = 0, last = 1; last < line.size(); first = last++) {
      // A bar over their range stands for all the vertices within one pixel of width.
      QCPRange heights(line[first].y(), line[first].y());
      for (qsizetype i = last; i < line.size() && line[i].x() - line[first].x() < 1; last = i++)
        heights.expand(line[i].y());
      if (last > first + 1) {
        painter->fillRect(QRectF(line[first].x() - 0.3, heights.lower - 0.8, 1.6, heights.size() + 1.6),
                          mPen.color());
      } else {
        painter->drawLine(line[first], line[last]);
      }
    }
  }
};

}  // namespace

std::vector<ColorKey> SeriesPlot::usual_colors() const {
  std::vector<ColorKey> keys;
  for (const Series& series : chart_.series)
    keys.push_back(
        {series.label, theme().series_color(offset_type_style(series.offset_type).value_or(series.style))});
  return keys;
}

LegendEntry SeriesPlot::look_of(std::size_t series, const QColor& color) const {
  constexpr std::array dashes{Qt::SolidLine, Qt::DashLine, Qt::DashDotLine, Qt::DotLine};
  const Series& shown = chart_.series[series];
  const bool is_joined = chart_.x.scale != Scale::categories && shown.line.size() > 1;
  return {shown.label, color, series_shape(shown.style),
          is_joined ? dashes[shown.dash % dashes.size()] : Qt::NoPen};
}

void SeriesPlot::update_legend(int width) {
  std::vector<LegendEntry> entries;
  for (const ColorKey& key : colors()) entries.push_back(look_of(entries.size(), key.color));
  // Ceilings must not be among those that a long legend leaves out.
  const bool is_long = entries.size() > 16;
  for (const Ceiling& ceiling : chart_.ceilings) {
    if (is_named_in_margin(ceiling, width)) continue;
    const QPen pen = ceiling_pen(ceiling);
    entries.insert(is_long ? entries.begin() : entries.end(),
                   {ceiling.label, pen.color(), std::nullopt, pen.style()});
  }
  set_legend(std::move(entries));
}

void SeriesPlot::populate() {
  for (const Ceiling& ceiling : chart_.ceilings) add_ceiling(ceiling);
  const std::vector<ColorKey> keys = colors();
  for (std::size_t i = 0; i < keys.size(); ++i) add_series(i, look_of(i, keys[i].color));
}

void SeriesPlot::add_ceiling(const Ceiling& ceiling) {
  auto* line = new QCPItemLine(this);
  line->setObjectName(to_qt(ceiling.label));
  line->setPen(ceiling_pen(ceiling));
  // The line clips itself, so its ends may lie beyond any zoom. Only logarithmic axes have slopes.
  const double reach = 100 * (x_.high() - x_.low());
  const double left = x_.low() - reach;
  const double right = x_.high() + reach;
  const double ridge = ceiling.slope > 0 ? std::min(std::log10(ceiling.level / ceiling.slope), right) : left;
  if (ceiling.is_slope) {
    line->start->setCoords(left, left + std::log10(ceiling.slope));
    line->end->setCoords(ridge, ridge + std::log10(ceiling.slope));
  } else {
    line->start->setCoords(ridge, y_.position(ceiling.level));
    line->end->setCoords(right, y_.position(ceiling.level));
  }
}

void SeriesPlot::add_series(std::size_t number, const LegendEntry& look) {
  const Series& series = chart_.series[number];
  const Shape shape = look.shape.value_or(Shape::circle);
  const double shift = shift_of(number);
  const bool is_pooled = !series.line.empty() && series.line.size() < series.points.size();
  const double radius = series.line.size() > 60 ? 2 : (series.line.size() > 24 ? 3 : 3.8);

  QColor faint = look.color;
  faint.setAlphaF(0.4F);
  MarkSet& points =
      add_marks(xAxis, yAxis, is_pooled ? Shape::circle : shape, is_pooled ? faint : look.color);
  points.set_size(is_pooled ? 1.7 : radius);
  for (const ChartPoint& point : series.points)
    points.add(
        {x_.position(point.x + shift), y_.position(point.y), 0, static_cast<std::uint32_t>(point.reading)});

  QVector<QCPGraphData> medians;
  for (const ChartVertex& vertex : series.line)
    medians.append({x_.position(vertex.x + shift), y_.position(vertex.y)});
  auto* graph = new SeriesGraph(xAxis, yAxis);
  graph->data()->set(medians, true);
  graph->setPen(QPen(look.color, 1.7, look.line, Qt::FlatCap, Qt::RoundJoin));
  if (look.line == Qt::NoPen) graph->setLineStyle(QCPGraph::lsNone);
  if (is_pooled) graph->setScatterStyle(scatter_style(shape, radius + 0.6, look.color));
  graph->setScatterSkip(static_cast<int>(medians.size() / 500));
}

void SeriesPlot::draw_margin_names(QCPPainter& painter) const {
  constexpr double line_height = 14;
  const QRectF area = axisRect()->rect();
  std::multimap<double, const Ceiling*> by_height;
  for (const Ceiling& ceiling : chart_.ceilings) {
    const double y = yAxis->coordToPixel(y_.position(ceiling.level));
    if (is_named_in_margin(ceiling, viewport().width()) && y >= area.top() && y <= area.bottom())
      by_height.emplace(y, &ceiling);
  }
  painter.setFont(chart_font(FontRole::small));
  double free_from = 0;
  for (const auto& [y, ceiling] : by_height) {
    const double text_y = std::max(y, free_from);
    painter.setPen(QPen(theme().axis, 0.8));
    painter.drawLine(QLineF(area.right() + 2, y, area.right() + 11, text_y));
    painter.setPen(ceiling->is_measured ? theme().text : theme().muted_text);
    draw_text(painter, {area.right() + 14, text_y}, to_qt(printable(ceiling->label)));
    free_from = text_y + line_height;
  }
}

}  // namespace ks
