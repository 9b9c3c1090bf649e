// The layout of the impact chart. Its boxes are in impact_plot_marks.cpp, its words in impact_plot_text.cpp.
#include "widgets/impact/impact_plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "engine/analysis/impact/impact_summary.h"
#include "widgets/controls/qt_text.h"
#include "widgets/document/free_in_background.h"
#include "widgets/plots/axis_ticks.h"
#include "widgets/theme/fonts.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

constexpr int impact_natural_width = 1200;
constexpr double impact_box_share = 0.33;
constexpr double impact_widest_configuration = 420;
constexpr int impact_greatest_height = 12000;
constexpr int impact_top_margin = 30;
constexpr int impact_bottom_margin = 47;

}  // namespace

ImpactPlot::ImpactPlot() {
  yAxis->setVisible(false);
  yAxis->setRangeReversed(true);
  axisRect()->setAutoMargins(QCP::msNone);
  set_ticks(*xAxis, [this](double low, double high) {
    const QMargins margins = axisRect()->margins();
    return log_ticks(low, high, (viewport().width() - margins.left() - margins.right()) / 38);
  });
  add_backdrop([this](QCPPainter& painter) { draw_bands(painter); });
  add_drawing([this](QCPPainter& painter) { draw_text_columns(painter); }, false);
}

void ImpactPlot::show_impact(Impact impact, std::shared_ptr<const Dataset> data, bool has_numbers) {
  free_in_background(std::exchange(impact_, std::move(impact)));
  data_ = std::move(data);
  set_title(impact_title(impact_), impact_caption(impact_));
  arrange_lines(has_numbers);
  fit_ratio_axis();
  // Below this the lines' text would overlap, so the window scrolls instead.
  setMinimumHeight(
      std::min(height_for(least_text_pitch + 0.2, impact_natural_width, true), impact_greatest_height));
  redraw(impact_.point_count());
}

QSize ImpactPlot::natural_size() const {
  const double pitch = std::clamp(520 / span_, 17.0, 38.0);
  const double text_width =
      2 * edge + 4 * gap + wanted_.name + wanted_.value + wanted_.numbers + wanted_.extreme;
  const int width = std::max(impact_natural_width, qCeil(text_width / (1 - impact_box_share)));
  return {width, std::min(height_for(pitch, width, false), impact_greatest_height)};
}

int ImpactPlot::height_for(double pitch, int width, bool is_brief) const {
  return title_height(width, is_brief) + impact_top_margin + qCeil(span_ * pitch) + impact_bottom_margin;
}

double ImpactPlot::pitch() const {
  return axisRect()->height() / span_;
}

double ImpactPlot::pixel_of(double ratio) const {
  return xAxis->coordToPixel(std::log10(ratio));
}

void ImpactPlot::arrange_lines(bool has_numbers) {
  const QFontMetricsF label(chart_font());
  const QFontMetricsF small(chart_font(FontRole::small));
  const auto widen = [](double& width, const QFontMetricsF& metrics, const std::string& text, double limit) {
    width = std::max(width, std::min(metrics.horizontalAdvance(to_qt(text)) + 2, limit));
  };
  std::map<std::string_view, std::size_t> colors;
  for (const std::string& value : impact_.values) {
    if (value != impact_.query.baseline) colors.emplace(value, colors.size());
  }
  lines_.clear();
  wanted_ = {.numbers = has_numbers ? 3 * number_width + count_width : 0};
  span_ = 0;
  for (const ImpactRow& row : impact_.rows) {
    const bool has_two_lines = row.groups.size() > 1;
    widen(wanted_.name, label, has_two_lines ? row.benchmark : row.benchmark + "  " + split_label(row),
          has_two_lines ? 190 : 300);
    widen(wanted_.name, label, split_label(row), 190);
    span_ += row_padding;
    for (const ImpactGroup& group : row.groups) {
      lines_.push_back({&row, &group, span_ + 0.5, colors[group.value]});
      span_ += 1;
      widen(wanted_.value, small, value_label(group), 150);
      if (has_numbers && !group.points.empty())
        widen(wanted_.extreme, small, group.extreme().configuration, impact_widest_configuration);
    }
    span_ += row_padding;
  }
  if (wanted_.extreme > 2) widen(wanted_.extreme, small, "○ Largest change at ", impact_widest_configuration);
  span_ = std::max(span_, 1.0);
  yAxis->setRange(0, span_);
}

void ImpactPlot::fit_ratio_axis() {
  // Never so narrow that a fraction of a percent looks like an effect.
  double low = std::log10(0.97);
  double high = std::log10(1.03);
  for (const Line& line : lines_) {
    if (line.group->points.empty()) continue;
    low = std::min(low, std::log10(line.group->box.min));
    high = std::max(high, std::log10(line.group->box.max));
  }
  const double padding = (high - low) * 0.03;
  zoom().add({"x",
              xAxis,
              {low - padding, high + padding},
              [](double ratio) { return std::log10(std::max(ratio, 1e-12)); },
              [](double position) { return std::pow(10.0, position); }});
}

void ImpactPlot::updateLayout() {
  arrange_columns();
  MarkPlot::updateLayout();
  size_marks();
}

void ImpactPlot::arrange_columns() {
  // On screen, a hover gives the rest of the caption.
  set_heading_brief(!is_exporting() &&
                    viewport().height() < height_for(least_text_pitch + 0.2, viewport().width(), false));
  const double width = viewport().width();
  columns_ = wanted_;
  columns_.name = std::min(columns_.name, width * 0.27);
  columns_.value = std::min(columns_.value, width * 0.15);
  const double left = edge + columns_.name + gap + columns_.value + gap;
  const double height =
      viewport().height() - heading_height(viewport().width()) - impact_top_margin - impact_bottom_margin;
  // The boxes keep their share of the width, and the columns beside them give way.
  const double spare =
      height / span_ < least_text_pitch ? 0 : width - left - edge - std::max(width * impact_box_share, 260.0);
  if (columns_.numbers > spare) columns_.numbers = 0;
  columns_.extreme = std::min(columns_.extreme, spare - wanted_.numbers - 2 * gap);
  if (columns_.extreme < std::max(wanted_.extreme * 0.75, 3.0)) columns_.extreme = 0;
  const double right = columns_.numbers + (columns_.extreme > 0 ? columns_.extreme + 2 * gap : 0) + edge +
                       (columns_.numbers > 0 ? 0 : gap);
  axisRect()->setMargins(QMargins(qRound(left), impact_top_margin, qRound(right), impact_bottom_margin));

  const std::string label = fmt::format("Time / time with {}", display_size(impact_.query.baseline));
  const double room = width - left - right;
  const char* hint = room > 400 ? " (log scale; lower is faster)" : (room > 250 ? " (log scale)" : "");
  xAxis->setLabel(elide_text(label + hint, chart_font(), room + 2 * gap));
}

std::string ImpactPlot::value_label(const ImpactGroup& group) {
  return (group.failures > 0 ? "✗ " : "") + display_size(group.value);
}

std::string ImpactPlot::split_label(const ImpactRow& row) const {
  if (row.split_value.empty() || impact_.is_overlay()) return row.split_value;
  return impact_.query.split + "=" + display_size(row.split_value);
}

const ImpactPlot::Line* ImpactPlot::line_at(QPointF position) const {
  const double y = yAxis->pixelToCoord(position.y());
  const auto found =
      std::ranges::find_if(lines_, [&](const Line& line) { return std::abs(line.centre - y) <= 0.5; });
  return found == lines_.end() ? nullptr : &*found;
}

std::string ImpactPlot::tooltip_at(QPointF position) const {
  if (position.y() < heading_height(viewport().width())) return accessibleDescription().toStdString();
  if (const PlotMark* mark = mark_at(position)) {
    return describe_point(lines_[mark->group].group->points[mark->index], impact_, *data_);
  }
  const Line* line = line_at(position);
  return line == nullptr ? "" : describe_group(*line->row, *line->group, impact_);
}

std::vector<Origin> ImpactPlot::origins_at(QPointF position) const {
  std::vector<Origin> origins = MarkPlot::origins_at(position);
  const Line* line = line_at(position);
  if (!origins.empty() || line == nullptr || line->group->points.empty()) return origins;
  const ImpactGroup& group = *line->group;
  if (columns_.extreme > 0 && position.x() > axisRect()->right() + columns_.numbers)
    return {{group.extreme().measurement}};
  const double ratio = std::pow(10.0, xAxis->pixelToCoord(position.x()));
  if (axisRect()->rect().contains(position.toPoint()) && group.box.is_outlier(ratio)) return origins;
  for (const ImpactPoint& point : group.points) origins.push_back({point.measurement});
  return origins;
}

}  // namespace ks
