// The layout of a series chart. Its lines and marks are in series_plot_marks.cpp.
#include "widgets/throughput/series_plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/base/text.h"
#include "widgets/controls/qt_text.h"
#include "widgets/document/free_in_background.h"
#include "widgets/theme/fonts.h"

namespace ks {
namespace {

constexpr int series_natural_width = 960;
constexpr int height_for_whole_caption = 400;
constexpr double max_category_width = 190;

}  // namespace

SeriesPlot::SeriesPlot() {
  setMinimumSize(300, 240);
  xAxis->setLabelPadding(8);
  yAxis->setLabelPadding(10);
  xAxis->setPadding(10);
  yAxis->setPadding(14);
  set_ticks(*xAxis, [this](double low, double high) { return horizontal_ticks(low, high); });
  set_ticks(*yAxis, [this](double low, double high) {
    return y_.ticks(low, high, (viewport().height() - heading_height(viewport().width()) - 60) / 32);
  });
  add_drawing([this](QCPPainter& painter) { draw_margin_names(painter); }, false);
  setSelectionTolerance(5);
}

void SeriesPlot::show_chart(SeriesChart chart) {
  free_in_background(std::exchange(chart_, std::move(chart)));
  set_title(chart_.title, chart_.caption);
  fit_axes();

  const auto width_of = [](const std::string& text, FontRole role) {
    return QFontMetricsF(chart_font(role)).horizontalAdvance(to_qt(text)) + 1;
  };
  margin_names_width_ = category_width_ = 0;
  for (const Ceiling& ceiling : chart_.ceilings) {
    if (!ceiling.is_slope && ceiling.slope > 0)
      margin_names_width_ = std::max(margin_names_width_, width_of(ceiling.label, FontRole::small));
  }
  for (const std::string& name : chart_.x.categories)
    category_width_ = std::max(category_width_, width_of(name, FontRole::label));
  update_legend(natural_width());
  natural_legend_height_ = legend_height(natural_width());
  redraw(chart_.readings.size());
}

int SeriesPlot::natural_width() const {
  return series_natural_width + qRound(std::min(margin_names_width_, 400.0) / 2);
}

QSize SeriesPlot::natural_size() const {
  return {natural_width(), title_height(natural_width(), false) + natural_legend_height_ + 480};
}

void SeriesPlot::fit_axes() {
  std::vector<double> xs;
  std::vector<double> ys;
  for (const Series& series : chart_.series) {
    for (const ChartPoint& point : series.points) {
      xs.push_back(point.x);
      ys.push_back(point.y);
    }
  }
  const double least_x = xs.empty() ? 1 : std::ranges::min(xs);
  for (const Ceiling& ceiling : chart_.ceilings) {
    if (std::isfinite(ceiling.level)) ys.push_back(ceiling.level);
    if (ceiling.slope <= 0) continue;
    // Show some of each roof on both sides of its ridge.
    ys.push_back(std::min(ceiling.slope * least_x, ceiling.level / 2));
    if (std::isfinite(ceiling.level))
      xs.insert(xs.end(), {ceiling.level / ceiling.slope / 2, ceiling.level / ceiling.slope * 2});
  }
  x_ = AxisMapping(chart_.x, xs, AxisMapping::Role::input);
  y_ = AxisMapping(chart_.y, ys, AxisMapping::Role::result);
  zoom().add(x_.zoom_axis("x", xAxis));
  zoom().add(y_.zoom_axis("y", yAxis));
  // A name such as "v1e5" is no power of ten.
  xAxis->setNumberFormat(chart_.x.scale == Scale::categories ? "g" : "gb");
}

bool SeriesPlot::is_named_in_margin(const Ceiling& ceiling, int width) const {
  return !ceiling.is_slope && ceiling.slope > 0 && margin_names_width_ <= width * 0.3;
}

void SeriesPlot::updateLayout() {
  // On screen, a hover gives the rest of the caption.
  set_heading_brief(!is_exporting() && viewport().height() < height_for_whole_caption);
  update_legend(viewport().width());
  const bool has_names = std::ranges::any_of(
      chart_.ceilings, [&](const Ceiling& c) { return is_named_in_margin(c, viewport().width()); });
  const double category_room = (viewport().width() - 110) / std::max(xAxis->range().size(), 1.0);
  has_slanted_labels_ = category_width_ + 10 > category_room && chart_.x.scale == Scale::categories;
  xAxis->setTickLabelRotation(has_slanted_labels_ ? -35 : 0);
  // The first slanted label reaches out to the left.
  const double left = has_slanted_labels_
                          ? std::min(category_width_, max_category_width) * 0.82 - category_room * 0.6 + 8
                          : 0;
  axisRect()->setMinimumMargins(QMargins(qRound(std::clamp(left, 14.0, viewport().width() * 0.4)), 14,
                                         has_names ? qCeil(margin_names_width_) + 26 : 28, 10));
  xAxis->setLabel(elide_text(chart_.x.label, chart_font(), viewport().width() * 0.7));
  const double height = viewport().height() - heading_height(viewport().width());
  yAxis->setLabel(elide_text(chart_.y.label, chart_font(), std::max(height - 50, 60.0)));
  MarkPlot::updateLayout();
}

std::vector<Tick> SeriesPlot::horizontal_ticks(double low, double high) const {
  const QMargins margins = axisRect()->minimumMargins();
  const int width = viewport().width() - std::max(margins.left(), 80) - margins.right();
  if (chart_.x.scale != Scale::categories)
    return x_.ticks(low, high, width / (chart_.x.scale == Scale::powers_of_two ? 48 : 72));
  std::vector<Tick> ticks = x_.ticks(low, high, has_slanted_labels_ ? width / 26 : width);
  const double room =
      has_slanted_labels_ ? std::min(max_category_width, viewport().height() * 0.4) : category_width_;
  for (Tick& tick : ticks) tick.label = elide_text(tick.label, chart_font(), room).toStdString();
  return ticks;
}

QPointF SeriesPlot::pixel_of(double x, double y) const {
  return {xAxis->coordToPixel(x_.position(x)), yAxis->coordToPixel(y_.position(y))};
}

double SeriesPlot::shift_of(std::size_t series) const {
  if (chart_.x.scale != Scale::categories) return 0;
  const auto count = static_cast<double>(chart_.series.size());
  return (static_cast<double>(series) - (count - 1) / 2) * std::min(0.12, 0.7 / count);
}

std::string SeriesPlot::median_at(QPointF position) const {
  std::string text;
  double nearest = 7;
  for (std::size_t i = 0; i < chart_.series.size(); ++i) {
    const Series& series = chart_.series[i];
    if (series.line.size() == series.points.size()) continue;
    for (const ChartVertex& vertex : series.line) {
      const double distance = QLineF(position, pixel_of(vertex.x + shift_of(i), vertex.y)).length();
      if (distance >= nearest) continue;
      nearest = distance;
      const auto count = std::ranges::count(series.points, vertex.x, &ChartPoint::x);
      text = fmt::format("{}, the median of {}\n{}: {:.5g}", series.label, count_of(count, "result"),
                         chart_.y.label, vertex.y);
    }
  }
  return text;
}

std::string SeriesPlot::tooltip_at(QPointF position) const {
  if (position.y() < heading_height(viewport().width())) return chart_.caption;
  const PlotMark* mark = mark_at(position);
  std::string median = median_at(position);
  if (mark != nullptr)
    return describe_reading(chart_.readings[mark->index]) + (median.empty() ? "" : "\n\n" + median);
  if (!median.empty()) return median;
  const QCPAbstractItem* ceiling = itemAt(position);
  return ceiling == nullptr ? "" : ceiling->objectName().toStdString();
}

Origin SeriesPlot::origin_of(const PlotMark& mark) const {
  return chart_.readings[mark.index].origin;
}

std::vector<Origin> SeriesPlot::origins_at(QPointF position) const {
  std::vector<Origin> origins = MarkPlot::origins_at(position);
  const std::string label = legend_label_at(position);
  for (const Series& series : chart_.series) {
    if (label.empty() || series.label != label) continue;
    for (const ChartPoint& point : series.points) origins.push_back(chart_.readings[point.reading].origin);
  }
  return origins;
}

}  // namespace ks
