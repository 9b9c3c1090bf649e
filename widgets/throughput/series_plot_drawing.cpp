// The drawing of a series chart. Its layout is in series_plot.cpp.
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

LegendEntry series_look(const Series& series, bool is_joined) {
  constexpr std::array dashes{Qt::SolidLine, Qt::DashLine, Qt::DashDotLine, Qt::DotLine};
  const std::size_t style = offset_type_style(series.offset_type).value_or(series.style);
  return {series.label, theme().series_color(style), series_shape(series.style),
          is_joined && series.line.size() > 1 ? dashes[series.dash % dashes.size()] : Qt::NoPen};
}

QPen ceiling_pen(const Ceiling& ceiling) {
  return {theme().muted_text, 1.3, ceiling.is_measured ? Qt::SolidLine : Qt::DashLine, Qt::FlatCap};
}

/// The part of a line within the area, by Liang and Barsky's method.
std::optional<QLineF> part_within(const QLineF& line, const QRectF& area) {
  double from = 0;
  double to = 1;
  for (const auto& [approach, distance] :
       {std::pair(-line.dx(), line.x1() - area.left()), std::pair(line.dx(), area.right() - line.x1()),
        std::pair(-line.dy(), line.y1() - area.top()), std::pair(line.dy(), area.bottom() - line.y1())}) {
    if (approach == 0 && distance < 0) return std::nullopt;
    if (approach < 0) from = std::max(from, distance / approach);
    if (approach > 0) to = std::min(to, distance / approach);
  }
  return from < to ? std::optional(QLineF(line.pointAt(from), line.pointAt(to))) : std::nullopt;
}

/// Qt's SVG writer ignores clipping, and stroking a long, jagged path as a whole takes seconds.
void draw_line_within(QPainter& painter, const QPolygonF& line, const QRectF& area) {
  if (line.size() <= 200 && std::ranges::all_of(line, [&](QPointF point) { return area.contains(point); })) {
    painter.drawPolyline(line);
    return;
  }
  for (qsizetype first = 0, last = 1; last < line.size(); first = last++) {
    // A bar over their range stands for all the vertices within one pixel of width.
    auto [top, bottom] = std::pair(line[first].y(), line[first].y());
    for (qsizetype i = last; i < line.size() && line[i].x() - line[first].x() < 1; last = i++) {
      top = std::min(top, line[i].y());
      bottom = std::max(bottom, line[i].y());
    }
    if (last > first + 1) {
      const QRectF bar(line[first].x(), top, 1, bottom - top);
      painter.fillRect(bar.adjusted(-0.3, -0.8, 0.3, 0.8) & area, painter.pen().color());
    } else if (const auto part = part_within({line[first], line[last]}, area)) {
      painter.drawLine(*part);
    }
  }
}

}  // namespace

void SeriesPlot::update_legend() {
  std::vector<LegendEntry> entries;
  for (const Series& series : chart_.series)
    entries.push_back(series_look(series, chart_.x.scale != Scale::categories));
  // Ceilings must not be among those that a long legend leaves out.
  const bool is_long = entries.size() > 16;
  for (const Ceiling& ceiling : chart_.ceilings) {
    if (is_named_in_margin(ceiling)) continue;
    const QPen pen = ceiling_pen(ceiling);
    entries.insert(is_long ? entries.begin() : entries.end(),
                   {ceiling.label, pen.color(), std::nullopt, pen.style()});
  }
  set_legend(std::move(entries));
}

QPolygonF SeriesPlot::ceiling_line(const Ceiling& ceiling) const {
  const QRectF area = axisRect()->rect();
  if (ceiling.slope <= 0) {
    const double y = yAxis->coordToPixel(y_.position(ceiling.level));
    return QPolygonF{{area.left(), y}, {area.right(), y}};
  }
  const double left = std::pow(10.0, xAxis->range().lower);
  const double right = std::pow(10.0, xAxis->range().upper);
  const double ridge = std::clamp(ceiling.level / ceiling.slope, left, right);
  if (ceiling.is_slope)
    return QPolygonF{pixel_of(left, left * ceiling.slope), pixel_of(ridge, ridge * ceiling.slope)};
  return QPolygonF{pixel_of(ridge, ceiling.level), pixel_of(right, ceiling.level)};
}

void SeriesPlot::draw_marks(QCPPainter& painter) {
  draw_margin_names(painter);
  for (const Ceiling& ceiling : chart_.ceilings) {
    painter.setPen(ceiling_pen(ceiling));
    draw_line_within(painter, ceiling_line(ceiling), QRectF(axisRect()->rect()).adjusted(-1, -1, 1, 1));
  }
  for (std::size_t i = 0; i < chart_.series.size(); ++i) draw_series(painter, i);
}

void SeriesPlot::draw_series(QCPPainter& painter, std::size_t number) {
  const Series& series = chart_.series[number];
  const bool is_categorical = chart_.x.scale == Scale::categories;
  const LegendEntry look = series_look(series, !is_categorical);
  const Shape shape = look.shape.value_or(Shape::circle);
  const double shift = shift_of(number);
  const QRectF visible = axisRect()->rect().adjusted(-1, -1, 2, 2);
  const bool is_pooled = !series.line.empty() && series.line.size() < series.points.size();
  const double radius = series.line.size() > 60 ? 2 : (series.line.size() > 24 ? 3 : 3.8);

  painter.setPen(QPen(look.color, 1.7, look.line, Qt::FlatCap, Qt::RoundJoin));
  QPolygonF line;
  for (const ChartVertex& vertex : series.line) line << pixel_of(vertex.x + shift, vertex.y);
  draw_line_within(painter, line, visible);

  constexpr double pooled_radius = 1.7;
  Scatter points = new_scatter(is_pooled ? pooled_radius : radius);
  for (const ChartPoint& point : series.points) {
    const QPointF position = pixel_of(point.x + shift, point.y);
    if (visible.contains(position))
      place({position, chart_.readings[point.reading].origin, number, point.reading}, points);
  }
  if (!is_pooled) {
    points.draw(painter, shape, radius, look.color);
    return;
  }
  QColor faint = look.color;
  faint.setAlphaF(0.4F);
  points.draw(painter, Shape::circle, pooled_radius, faint);
  Scatter medians = new_scatter(radius + 0.6);
  for (const QPointF& vertex : line) {
    if (visible.contains(vertex)) medians.add(vertex);
  }
  medians.draw(painter, shape, radius + 0.6, look.color);
}

void SeriesPlot::draw_margin_names(QCPPainter& painter) const {
  constexpr double line_height = 14;
  const QRectF area = axisRect()->rect();
  std::multimap<double, const Ceiling*> by_height;
  for (const Ceiling& ceiling : chart_.ceilings) {
    const double y = yAxis->coordToPixel(y_.position(ceiling.level));
    if (is_named_in_margin(ceiling) && y >= area.top() && y <= area.bottom()) by_height.emplace(y, &ceiling);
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
