#include "widgets/plots/chart_legend.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "widgets/controls/qt_text.h"
#include "widgets/theme/fonts.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

constexpr int legend_margin = 14;
constexpr int legend_gap = 16;
constexpr int legend_line_height = 19;
constexpr std::size_t most_legend_lines = 6;
constexpr std::size_t most_legend_columns = 16;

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
  setRowSpacing(0);
  setColumnSpacing(legend_gap);
}

void ChartLegend::set_entries(std::vector<LegendEntry> entries) {
  if (entries == entries_) return;
  entries_ = std::move(entries);
  entry_widths_.clear();
  const QFontMetricsF metrics(chart_font());
  for (const LegendEntry& entry : entries_) {
    if (entry_widths_.size() == most_legend_lines * most_legend_columns) break;
    entry_widths_.push_back(legend_key_width(entry) +
                            qCeil(std::min(metrics.horizontalAdvance(to_qt(entry.label)), 480.0)));
  }
  filled_for_width_ = -1;
}

std::vector<int> ChartLegend::column_widths(int width) const {
  constexpr int overflow_width = 96;
  const int room = std::max(width - 2 * legend_margin, 40);
  for (std::size_t columns = std::min(entry_widths_.size(), most_legend_columns); columns > 0; --columns) {
    std::vector<int> widths(columns);
    const std::size_t shown = std::min(entry_widths_.size(), columns * most_legend_lines);
    if (shown < entries_.size()) widths.back() = overflow_width;
    for (std::size_t i = 0; i < shown; ++i)
      widths[i % columns] = std::min(std::max(widths[i % columns], entry_widths_[i]), room);
    if (std::reduce(widths.begin(), widths.end()) + legend_gap * std::ssize(widths) <= room + legend_gap)
      return widths;
  }
  return {};
}

int ChartLegend::height_at(int width) const {
  const std::size_t columns = column_widths(width).size();
  if (columns == 0) return 0;
  const std::size_t lines = std::min((entries_.size() + columns - 1) / columns, most_legend_lines);
  return 4 + legend_line_height * static_cast<int>(lines);
}

std::string ChartLegend::label_at(QPointF position) const {
  for (const QCPLayoutElement* element : elements(false)) {
    if (element != nullptr && element->rect().contains(position.toPoint()))
      return static_cast<const LegendKey*>(element)->label();
  }
  return {};
}

void ChartLegend::update(UpdatePhase phase) {
  if (const int width = mParentPlot->viewport().width(); std::exchange(filled_for_width_, width) != width) {
    clear();
    const std::vector<int> widths = column_widths(width);
    const int columns = static_cast<int>(widths.size());
    const std::size_t shown = std::min(entries_.size(), widths.size() * most_legend_lines);
    for (std::size_t i = 0; i < shown; ++i) {
      const bool is_overflow = i + 1 == shown && shown < entries_.size();
      const LegendEntry overflow{fmt::format("and {} more", entries_.size() - i)};
      addElement(static_cast<int>(i) / columns, static_cast<int>(i) % columns,
                 new LegendKey(this, is_overflow ? overflow : entries_[i]));
    }
    setColumnStretchFactors({widths.begin(), widths.end()});
    const int used = std::reduce(widths.begin(), widths.end()) + legend_gap * (columns - 1);
    setMargins({legend_margin, 4, width - legend_margin - used, 0});
  }
  QCPLegend::update(phase);
}

QSize ChartLegend::minimumOuterSizeHint() const {
  return {0, height_at(mParentPlot->viewport().width())};
}

QSize ChartLegend::maximumOuterSizeHint() const {
  return {QWIDGETSIZE_MAX, minimumOuterSizeHint().height()};
}

}  // namespace ks
