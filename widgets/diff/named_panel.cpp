#include "widgets/diff/named_panel.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.h"
#include "engine/base/units.h"
#include "widgets/diff/diff_chart.h"
#include "widgets/diff/strokes.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

constexpr double named_line_height = 19;
constexpr double named_least_line_height = 13;
constexpr double named_greatest_line_height = 34;
constexpr double named_axis_height = 20;
constexpr double named_gap = 14;
constexpr double named_change_width = 70;
constexpr double named_whole_percent_from = 1;

}  // namespace

NamedPanel::NamedPanel(DiffChart& chart, std::vector<std::size_t> rows)
    : DiffPanel(chart),
      rows_(std::move(rows)),
      scale_(content().comparison, rows_),
      lines_(add_bare_axis(QCPAxis::atLeft)),
      changes_(add_change_axis(QCPAxis::atBottom, "rows.x", scale_, 52)) {
  lines_->setVisible(false);
  lines_->setRangeReversed(true);
  lines_->setRange(0.5, static_cast<double>(rows_.size()) + 0.5);
  add_changes(lines_, changes_, rows_, scale_);
  size_changes(4, 2, 0.6);

  const auto& all = content().comparison.rows;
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
    widest_name_ = std::max(widest_name_, label_width(names_.back()));
  }
}

void NamedPanel::arrange() {
  const double whole = mOuterRect.width();
  times_width_ = whole > 700 ? label_width("000.0 ms  →  000.0 ms") + named_gap : 0;
  name_width_ = std::min(widest_name_, (whole - times_width_ - named_change_width) * 0.72);
  const auto count = static_cast<double>(rows_.size());
  const double room = mOuterRect.height() - caption_height;
  const double lines = std::min(room - named_axis_height, count * named_greatest_line_height);
  setMargins({qRound(name_width_ + times_width_ + named_change_width + 2 * named_gap), caption_height, 6,
              qRound(room - lines)});
}

double NamedPanel::height_for(std::size_t row_count) {
  return caption_height + named_line_height * static_cast<double>(row_count) + named_axis_height;
}

std::size_t NamedPanel::rows_fitting(double height) {
  return static_cast<std::size_t>(std::max((height - height_for(0)) / named_least_line_height, 1.0));
}

QRectF NamedPanel::line_box(std::size_t line) const {
  const double pitch = height() / static_cast<double>(rows_.size());
  return QRectF(mOuterRect.left(), lines_->coordToPixel(static_cast<double>(line) + 0.5), mOuterRect.width(),
                pitch);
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
  paint_label(
      painter, next_box(named_change_width), short_change(named.change(), named_whole_percent_from),
      Qt::AlignRight,
      named.status == RowStatus::same ? theme().muted_text : chart().color_of(named.estimate->verdict),
      named.is_changed() ? FontRole::strong : FontRole::label);
}

void NamedPanel::draw(QCPPainter* painter) {
  const std::size_t count = content().by_change.size();
  std::string caption = rows_.size() == count ? "Change in time, sorted" : "The largest changes";
  if (rows_.size() < count && content().top)
    caption = fmt::format("The worst {} of {}", rows_.size(), count_of(count, "row"));
  paint_caption(*painter, caption,
                times_width_ > 0 ? fmt::format("{} time → {} time, and the change with its interval",
                                               content().ref_name, content().cmp_name)
                                 : "Each with its interval");
  for (std::size_t line = 0; line < rows_.size(); ++line) {
    const QRectF box = line_box(line);
    if (chart().is_selected(rows_[line])) {
      painter->fillRect(box, blend(theme().background, theme().accent, 0.2));
    } else if (line % 2 == 0) {
      painter->fillRect(box, theme().band);
    }
    const auto edge = [&](double change) {
      return std::clamp<double>(changes_->coordToPixel(scale_.position(change)), left(),
                                std::max(left(), right()));
    };
    const double margin = row(rows_[line]).margin;
    painter->fillRect(QRectF(QPointF(edge(-margin), box.top()), QPointF(edge(margin), box.bottom())),
                      margin_color());
    paint_line(*painter, line);
  }
}

std::vector<std::size_t> NamedPanel::rows_at(QPointF position) const {
  for (std::size_t line = 0; line < rows_.size(); ++line) {
    if (line_box(line).contains(position)) return {rows_[line]};
  }
  return {};
}

}  // namespace ks
