// The words and bands around the boxes of the impact chart.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/analysis/impact/impact_summary.h"
#include "widgets/controls/qt_text.h"
#include "widgets/impact/impact_plot.h"
#include "widgets/theme/fonts.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

QString chart_ratio_text(double ratio) {
  return to_qt(ratio < 9.9995 && ratio >= 0.01 ? fmt::format("{:.3f}", ratio) : fmt::format("{:.3g}", ratio));
}

/// Short enough for its column: "9999", "12k", "1M".
QString chart_count_text(std::size_t count) {
  if (count < 10'000) return QString::number(count);
  return count < 1'000'000 ? QString("%1k").arg(count / 1000) : QString("%1M").arg(count / 1'000'000);
}

}  // namespace

void ImpactPlot::draw_text_columns(QCPPainter& painter) const {
  if (lines_.empty()) return;
  draw_column_titles(painter);
  draw_row_names(painter);
  if (pitch() < least_text_pitch) return;
  for (const Line& line : lines_) draw_line_text(painter, line);
}

// A tall chart scrolls, and the boxes mean nothing without their scale. So it is repeated at the edge in
// sight.
void ImpactPlot::paintEvent(QPaintEvent* event) {
  MarkPlot::paintEvent(event);
  constexpr int strip_height = 22;
  const int top = parentWidget()->height() - y() - strip_height;
  if (top >= axisRect()->bottom()) return;
  QPainter painter(this);
  painter.fillRect(0, top, width(), strip_height, theme().background);
  painter.fillRect(axisRect()->left(), top, axisRect()->width(), 1, theme().axis);
  painter.setFont(chart_font());
  painter.setPen(theme().muted_text);
  const QVector<double> ticks = xAxis->tickVector();
  for (qsizetype i = 0; i < ticks.size(); ++i) {
    const double x = xAxis->coordToPixel(ticks[i]);
    painter.fillRect(qRound(x), top, 1, 4, theme().axis);
    draw_text(painter, {x, top + 13.0}, xAxis->tickVectorLabels().value(i), Qt::AlignHCenter);
  }
}

void ImpactPlot::moveEvent(QMoveEvent* /*event*/) {
  update();
}

void ImpactPlot::draw_bands(QCPPainter& painter) const {
  bool is_shaded = false;
  const ImpactRow* previous = nullptr;
  for (const Line& line : lines_) {
    if (line.row == previous) continue;
    const bool is_new_benchmark = previous == nullptr || previous->benchmark != line.row->benchmark;
    if (is_new_benchmark) is_shaded = !is_shaded;
    const double top = yAxis->coordToPixel(line.centre - 0.5 - row_padding);
    const double height = (static_cast<double>(line.row->groups.size()) + 2 * row_padding) * pitch();
    const QRectF band(edge - 6, top, viewport().width() - 2 * edge + 12, height);
    if (is_shaded) painter.fillRect(band, theme().band);
    if (!is_new_benchmark) painter.fillRect(QRectF(band.left(), top - 0.5, band.width(), 1), theme().grid);
    previous = line.row;
  }
}

void ImpactPlot::draw_column_titles(QCPPainter& painter) const {
  painter.setFont(chart_font(FontRole::small));
  painter.setPen(theme().muted_text);
  const double y = axisRect()->top() - 12;
  if (xAxis->range().contains(0)) draw_text(painter, {pixel_of(1), y}, "no change", Qt::AlignHCenter);
  if (columns_.numbers == 0) return;
  double x = axisRect()->right() + count_width;
  draw_text(painter, {x, y}, "n", Qt::AlignRight);
  for (const char* title : {"min", "median", "max"})
    draw_text(painter, {x += number_width, y}, title, Qt::AlignRight);
  if (columns_.extreme == 0) return;
  draw_marker(painter, {x + 2 * gap + 4, y}, Shape::ring, 4.5, theme().muted_text);
  draw_text(painter, {x + 2 * gap + 13, y}, "largest change at");
}

void ImpactPlot::draw_row_names(QCPPainter& painter) const {
  constexpr double line_height = 14;
  const QFont font = chart_font();
  painter.setFont(font);
  double free_from = 0;
  for (const Line& line : lines_) {
    const ImpactRow& row = *line.row;
    if (line.group != row.groups.data()) continue;
    const auto group_count = static_cast<double>(row.groups.size());
    const int room =
        std::clamp(static_cast<int>((group_count + 2 * row_padding) * pitch() / line_height), 1, 4);
    const std::string split = split_label(row);
    const bool has_split_line = !split.empty() && room > 1;
    const int name_room = room - (has_split_line ? 1 : 0);
    const std::string name = split.empty() || has_split_line ? row.benchmark : row.benchmark + "  " + split;
    QStringList texts = name_room > 1 ? wrap_text(name, font, columns_.name, name_room)
                                      : QStringList{elide_text(name, font, columns_.name)};
    if (has_split_line) texts << elide_text(split, font, columns_.name);

    double y = yAxis->coordToPixel(line.centre + (group_count - 1) / 2) -
               line_height * static_cast<double>(texts.size() - 1) / 2;
    if (y < free_from) continue;
    for (qsizetype i = 0; i < texts.size(); ++i, y += line_height) {
      painter.setPen(has_split_line && i + 1 == texts.size() ? theme().muted_text : theme().text);
      draw_text(painter, {edge, y}, texts[i]);
    }
    free_from = y - 2;
  }
}

void ImpactPlot::draw_line_text(QCPPainter& painter, const Line& line) const {
  const ImpactGroup& group = *line.group;
  const QFont small = chart_font(FontRole::small);
  const double y = yAxis->coordToPixel(line.centre);
  painter.setFont(small);
  painter.setPen(group.failures > 0 ? theme().bad : theme().text);
  const QString value = elide_text(value_label(group), small, columns_.value);
  draw_text(painter, {axisRect()->left() - gap, y}, value, Qt::AlignRight);
  painter.fillRect(QRectF(axisRect()->left() - gap + 4, y - 4.5, 3, 9), colors_[line.color].color);

  painter.setPen(theme().muted_text);
  if (group.points.empty()) {
    const double start = std::clamp<double>(pixel_of(1), axisRect()->left(),
                                            axisRect()->left() + std::max(axisRect()->width(), 0) * 0.6) +
                         gap;
    draw_text(painter, {start, y},
              wrap_text(group.absence, small, viewport().width() - edge - start, 1).value(0));
    return;
  }
  if (columns_.numbers == 0) return;
  const double x = axisRect()->right() + count_width;
  draw_text(painter, {x, y}, chart_count_text(group.points.size()), Qt::AlignRight);
  draw_text(painter, {x + number_width, y}, chart_ratio_text(group.box.min), Qt::AlignRight);
  draw_text(painter, {x + 3 * number_width, y}, chart_ratio_text(group.box.max), Qt::AlignRight);
  if (columns_.extreme > 0) {
    draw_text(painter, {x + 3 * number_width + 2 * gap, y},
              elide_text(group.extreme().configuration, small, columns_.extreme));
  }
  QFont median_font = small;
  median_font.setBold(is_notable_ratio(group.box.median));
  painter.setFont(median_font);
  painter.setPen(theme().text);
  draw_text(painter, {x + 2 * number_width, y}, chart_ratio_text(group.box.median), Qt::AlignRight);
}

}  // namespace ks
