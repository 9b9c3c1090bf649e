#include "widgets/diff/named_panel.h"

#include <QLineF>
#include <algorithm>

#include "engine/base/units.h"
#include "widgets/diff/row_description.h"
#include "widgets/diff/strokes.h"
#include "widgets/theme/marker.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

constexpr double named_line_height = 19;
constexpr double named_axis_height = 20;
constexpr double named_gap = 14;
constexpr double named_change_width = 70;
constexpr double named_whole_percent_from = 1;

}  // namespace

NamedPanel::NamedPanel(const DiffContent& content, const QRectF& area, std::vector<std::size_t> rows)
    : DiffPanel(content, area), rows_(std::move(rows)) {
  const auto& all = content.comparison.rows;
  const auto all_share = [&](auto property) {
    return std::ranges::all_of(
        all, [&](const ComparedRow& other) { return property(other) == property(all.front()); });
  };
  // The title names a lone benchmark and a lone GPU.
  const bool has_one_benchmark =
      all_share([](const ComparedRow& other) { return std::string_view(other.benchmark); });
  const bool has_one_device = all_share([](const ComparedRow& other) { return other.device(); });
  for (const std::size_t index : rows_) {
    const ComparedRow& named = row(index);
    names_.push_back(has_one_benchmark ? named.label_within_benchmark() : named.label());
    if (!has_one_device) names_.back() += "  " + named.device();
    name_width_ = std::max(name_width_, label_width(names_.back()));
  }
  times_width_ = area.width() > 700 ? label_width("000.0 ms  →  000.0 ms") + named_gap : 0;
  name_width_ = std::min(name_width_, (area.width() - times_width_ - named_change_width) * 0.72);
  const double left = area.left() + name_width_ + times_width_ + named_change_width + 2 * named_gap;
  plot_ = {left, area.top() + caption_height, area.right() - left,
           named_line_height * static_cast<double>(rows_.size())};
  scale_ = ChangeScale(content.comparison, rows_, plot_.left() + 8, plot_.right() - 14);
}

double NamedPanel::height_for(std::size_t row_count) {
  return caption_height + named_line_height * static_cast<double>(row_count) + named_axis_height;
}

std::vector<std::size_t> NamedPanel::largest_changes(const DiffContent& content, std::size_t count) {
  std::vector<std::size_t> slower;
  std::vector<std::size_t> faster;
  for (const std::size_t index : content.by_change) {
    const ComparedRow& row = content.comparison.rows[index];
    if (row.is_changed()) (row.status == RowStatus::slower ? slower : faster).push_back(index);
  }
  faster.resize(std::min(faster.size(), std::max(count / 2, count - std::min(count, slower.size()))));
  std::ranges::reverse(slower);
  slower.resize(std::min(slower.size(), count - faster.size()));
  slower.insert(slower.end(), faster.rbegin(), faster.rend());
  return slower;
}

QRectF NamedPanel::line_box(std::size_t line) const {
  return {area().left(), plot_.top() + named_line_height * static_cast<double>(line), area().width(),
          named_line_height};
}

void NamedPanel::paint_line(QPainter& painter, std::size_t line) const {
  const ComparedRow& named = row(rows_[line]);
  if (!named.estimate) return;
  QRectF box = line_box(line);
  const auto next_box = [&](double width) {
    const QRectF taken(box.left(), box.top(), width, box.height());
    box.setLeft(taken.right());
    return taken;
  };
  paint_label(painter, next_box(name_width_), names_[line], Qt::AlignLeft, theme().text);
  if (times_width_ > 0) {
    const double arrow_width = label_width("  →");
    const double time_width = (times_width_ - arrow_width) / 2;
    next_box(named_gap);
    paint_label(painter, next_box(time_width), format_seconds(named.ref.time_s.value_or(0)), Qt::AlignRight,
                theme().muted_text);
    paint_label(painter, next_box(arrow_width), "→", Qt::AlignRight, theme().muted_text);
    paint_label(painter, next_box(time_width), format_seconds(named.cmp.time_s.value_or(0)), Qt::AlignRight,
                theme().muted_text);
  }
  paint_label(painter, next_box(named_change_width), short_change(named.change(), named_whole_percent_from),
              Qt::AlignRight, status_color(named.status),
              named.is_changed() ? FontRole::strong : FontRole::label);

  const double y = box.center().y();
  const QColor color = theme().verdict_color(named.estimate->verdict);
  painter.setPen(QPen(blend(theme().background, color, 0.6), 2, Qt::SolidLine, Qt::FlatCap));
  painter.drawLine(QLineF(scale_.pixel(named.estimate->low), y, scale_.pixel(named.estimate->high), y));
  for (const double bound : {named.estimate->low, named.estimate->high}) {
    if (!scale_.covers(bound))
      paint_open_end(painter, {scale_.pixel(bound), y}, {bound > 0 ? 1.0 : -1.0, 0}, 5);
  }
  draw_marker(painter, {scale_.pixel(named.change()), y}, verdict_shape(named.estimate->verdict), 4, color);
}

void NamedPanel::paint(QPainter& painter, const std::vector<std::size_t>& selected) const {
  paint_caption(
      painter, rows_.size() == content().by_change.size() ? "Change in time, sorted" : "The largest changes",
      times_width_ > 0 ? "Ref time → Cmp time, and the change with its interval" : "Each with its interval");
  for (std::size_t line = 0; line < rows_.size(); ++line) {
    const QRectF box = line_box(line);
    if (std::ranges::binary_search(selected, rows_[line])) {
      painter.fillRect(box, blend(theme().background, theme().accent, 0.2));
    } else if (line % 2 == 0) {
      painter.fillRect(box, theme().band);
    }
    const double margin = row(rows_[line]).margin;
    painter.fillRect(
        QRectF(QPointF(scale_.pixel(-margin), box.top()), QPointF(scale_.pixel(margin), box.bottom())),
        margin_color());
  }
  for (const double tick : scale_.ticks(52)) {
    const double x = scale_.pixel(tick);
    painter.setPen(QPen(tick == 0 ? theme().axis : theme().grid, 1));
    painter.drawLine(QLineF(x, plot_.top(), x, plot_.bottom()));
    paint_label(painter, QRectF(x - 26, plot_.bottom() + 2, 52, 18), change_tick_label(tick),
                Qt::AlignHCenter, theme().muted_text);
  }
  for (std::size_t line = 0; line < rows_.size(); ++line) paint_line(painter, line);
}

std::vector<std::size_t> NamedPanel::rows_at(QPointF position) const {
  for (std::size_t line = 0; line < rows_.size(); ++line) {
    if (line_box(line).contains(position)) return {rows_[line]};
  }
  return {};
}

}  // namespace ks
