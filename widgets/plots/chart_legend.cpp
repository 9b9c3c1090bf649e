#include "widgets/plots/chart_legend.h"

#include <fmt/format.h>

#include <algorithm>

#include "widgets/controls/qt_text.h"
#include "widgets/theme/fonts.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

constexpr int legend_margin = 14;
constexpr int legend_gap = 16;
constexpr int legend_line_height = 19;
constexpr int legend_top = 4;
constexpr int most_legend_lines = 6;
constexpr std::size_t most_legend_entries = 400;

int legend_key_width(const LegendEntry& entry) {
  return entry.line == Qt::NoPen ? 16 : 30;
}

class LegendKey : public QCPAbstractLegendItem {
 public:
  LegendKey(QCPLegend* legend, LegendEntry entry) : QCPAbstractLegendItem(legend), entry_(std::move(entry)) {}

  const std::string& label() const { return entry_.label; }

 protected:
  QRect clipRect() const override { return mParentPlot->viewport(); }
  void draw(QCPPainter* painter) override {
    // Without a colour, the entry only counts those that have no room.
    const int key_width = entry_.color.isValid() ? legend_key_width(entry_) : 0;
    const QPointF left(mRect.left(), QRectF(mRect).center().y());
    painter->setFont(chart_font());
    painter->setPen(key_width > 0 ? theme().text : theme().muted_text);
    draw_text(*painter, left + QPointF(key_width, 0),
              elide_text(entry_.label, chart_font(), mRect.width() - key_width + 2));
    if (key_width == 0) return;
    painter->setAntialiasing(true);
    const QPointF half((key_width - 5) / 2.0, 0);
    painter->setPen(QPen(entry_.color, 1.6, entry_.line, Qt::FlatCap));
    if (entry_.line != Qt::NoPen) painter->drawLine(left, left + 2 * half);
    if (entry_.shape || entry_.line == Qt::NoPen)
      draw_marker(*painter, left + half, entry_.shape.value_or(Shape::square), entry_.shape ? 4 : 6,
                  entry_.color);
  }

 private:
  LegendEntry entry_;
};

}  // namespace

ChartLegend::ChartLegend() {
  setBorderPen(Qt::NoPen);
  setBrush(Qt::NoBrush);
}

void ChartLegend::set_entries(std::vector<LegendEntry> entries) {
  if (entries == entries_) return;
  entries_ = std::move(entries);
  entry_widths_.clear();
  const QFontMetricsF metrics(chart_font());
  for (const LegendEntry& entry : entries_) {
    if (entry_widths_.size() == most_legend_entries) break;
    entry_widths_.push_back(legend_key_width(entry) +
                            qCeil(std::min(metrics.horizontalAdvance(to_qt(entry.label)), 480.0)));
  }
  filled_for_width_ = -1;
}

std::vector<QRect> ChartLegend::boxes_at(int width) const {
  constexpr int overflow_width = 96;
  const int room = std::max(width - 2 * legend_margin, 40);
  std::vector<QRect> boxes;
  int x = 0;
  int line = 0;
  for (const int wanted : entry_widths_) {
    if (x > 0 && x + wanted > room && line + 1 < most_legend_lines) {
      x = 0;
      ++line;
    }
    const int after = boxes.size() + 1 < entries_.size() ? legend_gap + overflow_width : 0;
    const bool is_overflow = line + 1 == most_legend_lines && x + wanted + after > room;
    boxes.emplace_back(legend_margin + x, legend_top + line * legend_line_height,
                       is_overflow ? std::max(room - x, overflow_width) : std::min(wanted, room),
                       legend_line_height);
    if (is_overflow) break;
    x += wanted + legend_gap;
  }
  return boxes;
}

int ChartLegend::height_at(int width) const {
  return entries_.empty() ? 0 : boxes_at(width).back().bottom() + 1;
}

std::string ChartLegend::label_at(QPointF position) const {
  for (const QCPLayoutElement* element : elements(false)) {
    if (element != nullptr && element->rect().contains(position.toPoint()))
      return static_cast<const LegendKey*>(element)->label();
  }
  return {};
}

void ChartLegend::updateLayout() {
  const int width = mParentPlot->viewport().width();
  const std::vector<QRect> boxes = boxes_at(width);
  if (std::exchange(filled_for_width_, width) != width) {
    clear();
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      const bool is_overflow = i + 1 == boxes.size() && boxes.size() < entries_.size();
      const LegendEntry overflow{fmt::format("and {} more", entries_.size() - i)};
      addElement(0, static_cast<int>(i), new LegendKey(this, is_overflow ? overflow : entries_[i]));
    }
  }
  for (int i = 0; i < std::ssize(boxes); ++i)
    item(i)->setOuterRect(boxes[i].translated(mOuterRect.topLeft()));
}

QSize ChartLegend::minimumOuterSizeHint() const {
  return {0, height_at(mParentPlot->viewport().width())};
}

QSize ChartLegend::maximumOuterSizeHint() const {
  return {QWIDGETSIZE_MAX, minimumOuterSizeHint().height()};
}

}  // namespace ks
