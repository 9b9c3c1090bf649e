#include "widgets/diff/heat_panel.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/base/text.h"
#include "engine/base/units.h"
#include "widgets/diff/change_scale.h"
#include "widgets/diff/strokes.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

constexpr double heat_axis_height = 36;
constexpr double heat_whole_percent_from = 0.1;

double widest_heat_label(const HeatAxis& axis) {
  double width = 0;
  for (const std::string& label : axis.labels) width = std::max(width, label_width(label));
  return width;
}

double heat_gutter_width(const HeatAxis& axis) {
  return std::min(std::max(widest_heat_label(axis), label_width(axis.name)), 280.0) + 8;
}

double heat_strength(const HeatCell& cell) {
  return std::abs(std::log1p(std::max(cell.mean_change, -0.99)));
}

std::string heat_counts(const HeatCell& cell) {
  const auto count = [&](std::string_view mark, std::size_t rows) {
    if (rows == 0) return std::string();
    return cell.rows.size() == 1 ? std::string(mark) : fmt::format("{}{} ", mark, rows);
  };
  return std::string(trim(count("▲", cell.slower) + count("▼", cell.faster)));
}

}  // namespace

HeatPanel::HeatPanel(const DiffContent& content, const QRectF& area)
    : DiffPanel(content, area),
      map_(content.heat),
      saturation_(std::max(4 * content.comparison.margin.relative, 0.02)) {
  const double gutter = std::min(heat_gutter_width(map_.y), area.width() * 0.5);
  grid_ = area.adjusted(gutter, caption_height + (map_.x.name.empty() ? 18 : heat_axis_height), 0, 0);
  const QSizeF counts(static_cast<double>(map_.x.labels.size()), static_cast<double>(map_.y.labels.size()));
  cell_size_ = {std::min(grid_.width() / counts.width(), 170.0),
                std::clamp(grid_.height() / counts.height(), 0.1, 64.0)};
  grid_.setSize({cell_size_.width() * counts.width(), cell_size_.height() * counts.height()});
  for (const HeatCell& cell : map_.cells) saturation_ = std::max(saturation_, heat_strength(cell));
}

QSizeF HeatPanel::natural_size(const HeatMap& map) {
  const double cell_width = std::clamp(widest_heat_label(map.x) + 8, 62.0, 140.0);
  const double cell_height = map.y.labels.size() > 16 ? 17 : 30;
  return {std::max(380.0, heat_gutter_width(map.y) + cell_width * static_cast<double>(map.x.labels.size())),
          caption_height + heat_axis_height + cell_height * static_cast<double>(map.y.labels.size())};
}

QRectF HeatPanel::cell_box(std::size_t index) const {
  const std::size_t line = index / map_.x.labels.size();
  const std::size_t column = index % map_.x.labels.size();
  return {grid_.topLeft() + QPointF(static_cast<double>(column) * cell_size_.width(),
                                    static_cast<double>(line) * cell_size_.height()),
          cell_size_};
}

void HeatPanel::paint_axes(QPainter& painter) const {
  const double gutter = grid_.left() - area().left() - 8;
  const double label_top = grid_.top() - 19;
  paint_label(painter, {area().left(), label_top, gutter, 18}, map_.y.name, Qt::AlignRight,
              theme().muted_text);
  paint_label(painter, {grid_.left(), label_top - 17, grid_.width(), 18}, map_.x.name, Qt::AlignHCenter,
              theme().muted_text);

  // Where labels would collide, only every few are written.
  const double wanted = std::min(widest_heat_label(map_.x) + 4, 60.0);
  const auto column_step =
      static_cast<std::size_t>(std::max(1.0, std::ceil(wanted / std::max(cell_size_.width(), 1.0))));
  for (std::size_t column = 0; column < map_.x.labels.size(); column += column_step) {
    const double width = cell_size_.width() * static_cast<double>(column_step) - 3;
    const QRectF box(cell_box(column).center().x() - width / 2, label_top, width, 18);
    paint_label(painter, box, map_.x.labels[column], Qt::AlignHCenter, theme().text);
  }
  const auto line_step = static_cast<std::size_t>(std::ceil(12 / cell_size_.height()));
  for (std::size_t line = 0; line < map_.y.labels.size(); line += line_step) {
    const QRectF box(area().left(), cell_box(line * map_.x.labels.size()).top(), gutter, cell_size_.height());
    paint_label(painter, box, map_.y.labels[line], Qt::AlignRight, theme().text);
  }
}

void HeatPanel::paint_cell(QPainter& painter, std::size_t index) const {
  const HeatCell& cell = map_.cells[index];
  if (cell.rows.empty()) return;
  const double gap = std::min({1.0, cell_size_.width() / 8, cell_size_.height() / 8});
  const QRectF box = cell_box(index).adjusted(gap, gap, -gap, -gap);
  // Noise must not look like a finding, so a cell with no changed row stays pale.
  const bool has_change = cell.slower + cell.faster > 0;
  const double strength = std::pow(heat_strength(cell) / saturation_, 0.7) * (has_change ? 0.95 : 0.3);
  const QColor fill =
      blend(blend(theme().background, theme().axis, 0.08),
            theme().verdict_color(cell.mean_change > 0 ? Verdict::slower : Verdict::faster), strength);
  painter.fillRect(box, fill);
  if (box.height() < 11) return;

  const QColor ink = has_change ? text_color_on(fill) : theme().muted_text;
  const std::string value = short_change(cell.mean_change, heat_whole_percent_from);
  const std::string counts = heat_counts(cell);
  const auto fits = [&](const std::string& text) {
    return label_width(text, FontRole::small) <= box.width() - 2;
  };
  const auto write = [&](const std::string& text, double shift, const QColor& color) {
    paint_label(painter, box.translated(0, shift), text, Qt::AlignHCenter, color, FontRole::small);
  };
  if (has_change && box.height() >= 26 && fits(value) && fits(counts)) {
    write(value, -6.5, ink);
    write(counts, 6.5, blend(ink, fill, 0.25));
  } else if (has_change && fits(value + " " + counts)) {
    write(value + " " + counts, 0, ink);
  } else if (fits(value)) {
    write(value, 0, ink);
  } else if (fits(counts)) {
    write(counts, 0, ink);
  }
}

void HeatPanel::paint(QPainter& painter, const std::vector<std::size_t>& selected) const {
  std::vector<std::string> names{map_.y.name, map_.x.name};
  std::erase(names, "");
  const bool is_pooled =
      std::ranges::any_of(map_.cells, [](const HeatCell& cell) { return cell.rows.size() > 1; });
  const bool has_change =
      std::ranges::any_of(map_.cells, [](const HeatCell& cell) { return cell.slower + cell.faster > 0; });
  const char* key =
      is_pooled ? "▲ and ▼ count a cell's slower and faster rows" : "▲ is slower and ▼ is faster";
  paint_caption(painter, (is_pooled ? "Mean change by " : "Change by ") + join(names, " and "),
                has_change ? key : "No row is slower or faster");
  paint_axes(painter);
  for (std::size_t i = 0; i < map_.cells.size(); ++i) paint_cell(painter, i);

  painter.setPen(QPen(theme().text, 1.5));
  painter.setBrush(Qt::NoBrush);
  const auto is_selected = [&](std::size_t index) { return std::ranges::binary_search(selected, index); };
  for (std::size_t i = 0; i < map_.cells.size(); ++i) {
    if (std::ranges::any_of(map_.cells[i].rows, is_selected)) painter.drawRect(cell_box(i));
  }
}

std::optional<std::size_t> HeatPanel::cell_at(QPointF position) const {
  for (std::size_t i = 0; i < map_.cells.size(); ++i) {
    if (!map_.cells[i].rows.empty() && cell_box(i).contains(position)) return i;
  }
  return std::nullopt;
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
