#include "widgets/diff/heat_panel.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/base/text.h"
#include "engine/base/units.h"
#include "widgets/controls/qt_text.h"
#include "widgets/diff/diff_chart.h"
#include "widgets/diff/heat_cells.h"
#include "widgets/diff/strokes.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

constexpr int heat_axis_height = 36;

double widest_heat_label(const HeatAxis& axis) {
  double width = 0;
  for (const std::string& label : axis.labels) width = std::max(width, label_width(label));
  return width;
}

double heat_gutter_width(const HeatAxis& axis) {
  return std::min(std::max(widest_heat_label(axis), label_width(axis.name)), 280.0) + 8;
}

/// Where labels would collide, only every few are written. `pitch` is the least that one takes along the
/// axis.
void set_heat_ticks(QCPAxis& axis, const HeatAxis& values, double length, double pitch, double gutter) {
  const QCPRange range = axis.range();
  const auto ticks =
      category_ticks(values.labels, range.lower, range.upper, static_cast<int>(length / pitch));
  const double stride = ticks.size() > 1 ? ticks[1].position - ticks[0].position : 1;
  const double room = axis.orientation() == Qt::Horizontal ? stride * length / range.size() - 3 : gutter;
  const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
  // The label of a half-hidden cell would reach beyond the axis.
  const double inset = std::min(pitch / 2 * range.size() / std::max(length, 1.0), 0.49);
  for (const Tick& tick : ticks) {
    if (tick.position >= range.lower + inset && tick.position <= range.upper - inset)
      ticker->addTick(tick.position, elide_text(tick.label, chart_font(), room));
  }
  axis.setTicker(ticker);
}

}  // namespace

HeatPanel::HeatPanel(DiffChart& chart)
    : DiffPanel(chart),
      map_(content().heat),
      columns_(add_bare_axis(QCPAxis::atTop)),
      lines_(add_bare_axis(QCPAxis::atLeft)),
      wanted_gutter_(heat_gutter_width(map_.y)),
      widest_column_label_(widest_heat_label(map_.x)) {
  lines_->setRangeReversed(true);
  lines_->setTickLabelPadding(7);
  columns_->setTickLabelPadding(3);
  columns_->setLabelPadding(3);
  columns_->setLabelColor(theme().muted_text);
  for (QCPAxis* labelled : {columns_, lines_}) labelled->setTickLabelColor(theme().text);
  // Counted from 1, as a user would.
  const auto position_of = [](double number) { return number - 1; };
  const auto number_at = [](double position) { return position + 1; };
  const auto whole = [](const HeatAxis& values) {
    return QCPRange(-0.5, static_cast<double>(values.labels.size()) - 0.5);
  };
  chart.zoom().add({"heat.x", columns_, whole(map_.x), position_of, number_at});
  chart.zoom().add({"heat.y", lines_, whole(map_.y), position_of, number_at});
  new HeatCells(chart, columns_, lines_);
}

QSizeF HeatPanel::natural_size(const HeatMap& map) {
  const double cell_width = std::clamp(widest_heat_label(map.x) + 8, 62.0, 140.0);
  const double cell_height = map.y.labels.size() > 16 ? 17 : 30;
  return {std::max(380.0, heat_gutter_width(map.y) + cell_width * static_cast<double>(map.x.labels.size())),
          caption_height + heat_axis_height + cell_height * static_cast<double>(map.y.labels.size())};
}

void HeatPanel::arrange() {
  const int gutter = qCeil(std::min(wanted_gutter_, mOuterRect.width() * 0.5));
  const int above = caption_height + (map_.x.name.empty() ? 18 : heat_axis_height);
  const QSize largest(170 * static_cast<int>(map_.x.labels.size()),
                      64 * static_cast<int>(map_.y.labels.size()));
  const QSize spare = (mOuterRect.size() - QSize(gutter, above) - largest).expandedTo({0, 0});
  setMargins({gutter, above, spare.width(), spare.height()});
  columns_->setLabel(elide_text(map_.x.name, chart_font(), width()));
  set_heat_ticks(*columns_, map_.x, width(), std::min(widest_column_label_ + 4, 60.0), 0);
  set_heat_ticks(*lines_, map_.y, height(), 12, gutter - 8);
}

void HeatPanel::draw(QCPPainter* painter) {
  std::vector<std::string> names{map_.y.name, map_.x.name};
  std::erase(names, "");
  const bool is_pooled =
      std::ranges::any_of(map_.cells, [](const HeatCell& cell) { return cell.rows.size() > 1; });
  const bool has_change =
      std::ranges::any_of(map_.cells, [](const HeatCell& cell) { return cell.slower + cell.faster > 0; });
  const char* key =
      is_pooled ? "▲ and ▼ count a cell's slower and faster rows" : "▲ is slower and ▼ is faster";
  // Under a title of the user's own, nothing else would say which side is which.
  const Comparison& comparison = content().comparison;
  const bool has_names = !comparison.given_ref_name.empty() || !comparison.given_cmp_name.empty();
  const std::string sides = has_names ? content().cmp_name + " against " + content().ref_name + ". " : "";
  paint_caption(*painter, (is_pooled ? "Mean change by " : "Change by ") + join(names, " and "),
                sides + (has_change ? key : "No row is slower or faster"));
  paint_label(*painter, QRectF(mOuterRect.left(), top() - 19, mMargins.left() - 8, 18), map_.y.name,
              Qt::AlignRight, theme().muted_text);
}

std::optional<std::size_t> HeatPanel::cell_at(QPointF position) const {
  const auto index_on = [](const QCPAxis* axis, double pixel) {
    return static_cast<std::size_t>(std::lround(axis->pixelToCoord(pixel)));
  };
  const std::size_t column = index_on(columns_, position.x());
  const std::size_t line = index_on(lines_, position.y());
  const bool is_inside =
      rect().contains(position.toPoint()) && column < map_.x.labels.size() && line < map_.y.labels.size();
  if (!is_inside || map_.at(column, line).rows.empty()) return std::nullopt;
  return line * map_.x.labels.size() + column;
}

std::vector<std::size_t> HeatPanel::rows_at(QPointF position) const {
  const auto index = cell_at(position);
  return index ? map_.cells[*index].rows : std::vector<std::size_t>();
}

std::string HeatPanel::tooltip_at(QPointF position) const {
  const auto index = cell_at(position);
  if (!index) return {};
  const HeatCell& cell = map_.cells[*index];
  if (cell.rows.size() == 1) return DiffPanel::tooltip_at(position);
  const auto value_on = [](const HeatAxis& axis, std::size_t i) {
    return axis.name.empty() ? "" : fmt::format("{}={}\n", axis.name, axis.labels[i]);
  };
  return fmt::format("{}{}{}: {} slower, {} faster\nGeometric mean {}",
                     value_on(map_.y, *index / map_.x.labels.size()),
                     value_on(map_.x, *index % map_.x.labels.size()), count_of(cell.rows.size(), "row"),
                     cell.slower, cell.faster, format_change(cell.mean_change));
}

}  // namespace ks
