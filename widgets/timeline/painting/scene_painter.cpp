#include "widgets/timeline/painting/scene_painter.h"

#include <QFontMetrics>
#include <QPainter>
#include <QPainterPath>

#include "engine/base/text.h"
#include "widgets/controls/qt_text.h"
#include "widgets/theme/fonts.h"
#include "widgets/timeline/painting/band_painters.h"
#include "widgets/timeline/painting/launch_arrows.h"

namespace ks {
namespace {

constexpr int band_label_indent = 20;

int bands_bottom(const Scene& scene) {
  return std::min(scene.plot.bottom() + 1, scene.plot.y() + scene.layout.height() - scene.scroll);
}

void paint_band_backgrounds(QPainter& painter, const Scene& scene, std::span<const Band> bands) {
  const Theme& look = theme();
  const int gutter = scene.layout.gutter();
  for (const Band& band : bands) {
    const QRect rect = scene.band_rect(band).adjusted(-gutter, 0, 0, 0);
    if (band.is_heading()) painter.fillRect(rect, look.panel);
    if (band.counter && !band.is_heading()) painter.fillRect(rect, look.band);
    if (band.height >= 8) painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, look.grid);
  }
  painter.fillRect(scene.plot.x() - 1, scene.plot.y(), 1, bands_bottom(scene) - scene.plot.y(), look.grid);
}

void paint_collapse_arrow(QPainter& painter, QPointF centre, bool is_collapsed) {
  QPainterPath arrow;
  arrow.addPolygon(is_collapsed ? QPolygonF({{-2, -4}, {3, 0}, {-2, 4}})
                                : QPolygonF({{-4, -2}, {0, 3}, {4, -2}}));
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillPath(arrow.translated(centre), theme().muted_text);
  painter.setRenderHint(QPainter::Antialiasing, false);
}

void paint_band_label(QPainter& painter, const Scene& scene, const Band& band, std::string_view note) {
  constexpr int line_height = 14;
  const QRect rect = scene.band_rect(band);
  const int left = rect.x() - scene.layout.gutter() + band_label_indent;
  const int width = rect.x() - left - 6;
  auto notes = note.empty() ? std::vector<std::string_view>() : split(note, '\n');
  notes.resize(std::min<std::size_t>(notes.size(), std::max((band.height - 4) / line_height - 1, 0)));
  // A deep stack keeps its label beside the first track.
  const int height = band.counter ? band.height : std::max(band.track_top(1), std::min(band.height, 20));
  int baseline = rect.y() + (height - static_cast<int>(notes.size()) * line_height) / 2 + 4;
  if (band.is_heading() && scene.has_controls)
    paint_collapse_arrow(painter, QPointF(left - 10, baseline - 4), band.is_collapsed);
  painter.setFont(chart_font(band.is_heading() ? FontRole::strong : FontRole::label));
  painter.setPen(theme().text);
  painter.drawText(left, baseline,
                   elide_text(band_label(band, scene.index, scene.table()), painter.font(), width));
  painter.setFont(chart_font(FontRole::small));
  painter.setPen(theme().muted_text);
  for (const auto line : notes)
    painter.drawText(left, baseline += line_height, elide_text(line, painter.font(), width));
}

void paint_bands(QPainter& painter, const Scene& scene, std::span<const Band> bands) {
  constexpr std::size_t shapes_in_a_vector_file = 6000;
  constexpr int label_height = 13;
  std::size_t strips = 1;
  for (const Band& band : bands) strips += band.track_count;
  BarPainter bars(painter, std::max<std::size_t>(shapes_in_a_vector_file / strips, 8));
  int labelled_to = 0;
  auto next_heading = bands.begin();
  for (const Band& band : bands) {
    painter.setFont(chart_font(FontRole::small));
    std::string note;
    if (band.counter) {
      note = paint_counter(painter, bars, scene.of(band), band, *band.counter);
    } else {
      paint_lane(painter, bars, scene.of(band), band);
    }
    // Where a picture squeezes hundreds of lanes, only every few get a label.
    const int label_top = band.top + std::min(band.height - label_height, 0) / 2;
    next_heading = std::find_if(next_heading, bands.end(), [&](const Band& other) {
      return other.top > band.top && other.is_heading() && other.height >= label_height;
    });
    const int limit = next_heading == bands.end() ? scene.layout.height() : next_heading->top;
    if (label_top < labelled_to || label_top + label_height > limit) continue;
    paint_band_label(painter, scene.of(band), band, note);
    labelled_to = label_top + std::max(band.height, label_height);
  }
}

/// Where the selected span's length is written on the ruler. Empty if none is in view.
QRect span_tag(const Scene& scene) {
  if (!scene.span) return {};
  const int left = std::max(scene.x_at(scene.span->begin), scene.plot.x());
  const int right = std::min(scene.x_at(scene.span->end), scene.plot.right());
  if (right < left) return {};
  const int width = QFontMetrics(chart_font(FontRole::small))
                        .horizontalAdvance(to_qt(format_nanoseconds(scene.span->length()))) +
                    12;
  const int x = std::max(scene.plot.x(), std::min((left + right - width) / 2, scene.plot.right() - width));
  return {x, scene.plot.y() - time_ruler_height + 4, width, 17};
}

void paint_time_ruler(QPainter& painter, const Scene& scene, const TimeRuler& ruler) {
  const QRect& plot = scene.plot;
  const int baseline = plot.y() - 9;
  painter.setFont(chart_font(FontRole::small));
  painter.setPen(theme().muted_text);
  const QFontMetrics metrics = painter.fontMetrics();
  const QString corner =
      ruler.base.empty() ? "Time" : elide_text(ruler.base, painter.font(), scene.layout.gutter() - 8);
  painter.drawText(plot.x() - 8 - metrics.horizontalAdvance(corner), baseline, corner);
  painter.fillRect(plot.x() - scene.layout.gutter(), plot.y() - 1, plot.width() + scene.layout.gutter(), 1,
                   theme().axis);
  for (const TimeTick& tick : ruler.ticks) {
    const int x = scene.x_at(tick.time);
    const QString label = to_qt(tick.label);
    painter.fillRect(x, plot.y() - 18, 1, 17, theme().axis);
    const QRect place(x + 4, baseline - 10, metrics.horizontalAdvance(label), 10);
    if (place.right() < plot.right() && !place.intersects(span_tag(scene)))
      painter.drawText(place.x(), baseline, label);
  }
  if (scene.highlight.rows.empty()) return;
  std::vector<Bar> ticks;
  for (const int x : scene.highlight.rows.columns(scene.table(), scene.view, plot.width())) {
    if (!ticks.empty() && ticks.back().right > x) ticks.back().right = x;
    ticks.push_back({x, std::min(x + 2, plot.width()), 5, theme().bad.rgb()});
  }
  BarPainter(painter, 500).fill({plot.x(), plot.y() - 6, plot.width(), 5}, ticks);
}

void paint_selected_span(QPainter& painter, const Scene& scene, TimeSpan span) {
  const QRect whole(scene.plot.x(), scene.plot.y() - time_ruler_height + 4, scene.plot.width(),
                    bands_bottom(scene) - scene.plot.y() + time_ruler_height - 4);
  const int left = scene.x_at(span.begin);
  const int right = std::max(scene.x_at(span.end), left + 1);
  const QRect area = QRect(left, whole.y(), right - left, whole.height()) & whole;
  if (area.isEmpty()) return;
  const QColor accent = theme().accent;
  painter.fillRect(area, QColor(accent.red(), accent.green(), accent.blue(), 36));
  for (const int x : {left, right}) painter.fillRect(QRect(x, whole.y(), 1, whole.height()) & whole, accent);

  const QRect tag = span_tag(scene);
  painter.fillRect(tag, accent);
  painter.setPen(text_color_on(accent));
  painter.drawText(tag.x() + 6, tag.y() + 13, to_qt(format_nanoseconds(span.length())));
}

}  // namespace

void paint_scene(QPainter& painter, const Scene& scene) {
  constexpr double tick_spacing = 90;
  if (scene.plot.isEmpty()) return;
  const TimeRuler ruler = make_ruler(scene.view, scene.zero(), scene.plot.width() / tick_spacing);
  const auto bands = scene.layout.bands_between(scene.scroll, scene.scroll + scene.plot.height());
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing, false);
  painter.setClipRect(scene.plot.adjusted(-scene.layout.gutter(), 0, 0, 0), Qt::IntersectClip);
  paint_band_backgrounds(painter, scene, bands);
  for (const TimeTick& tick : ruler.ticks) {
    painter.fillRect(scene.x_at(tick.time), scene.plot.y(), 1, bands_bottom(scene) - scene.plot.y(),
                     theme().grid);
  }
  paint_bands(painter, scene, bands);
  paint_launch_arrows(painter, scene);
  if (scene.selected_row) paint_outline(painter, scene, *scene.selected_row, theme().text, 2);
  painter.restore();
  paint_time_ruler(painter, scene, ruler);
  if (scene.span) paint_selected_span(painter, scene, *scene.span);
}

void paint_outline(QPainter& painter, const Scene& scene, std::size_t row, const QColor& color,
                   int thickness) {
  paint_launch_arrow(painter, scene, row, color);
  const QRect bar = scene.dispatch_rect(row);
  if (!bar.intersects(scene.plot)) return;
  const QRect outer = bar.adjusted(-thickness, -thickness, thickness, thickness);
  for (const QRect& side : {QRect(outer.x(), outer.y(), outer.width(), thickness),
                            QRect(outer.x(), bar.bottom() + 1, outer.width(), thickness),
                            QRect(outer.x(), outer.y(), thickness, outer.height()),
                            QRect(bar.right() + 1, outer.y(), thickness, outer.height())}) {
    if (side.intersects(scene.plot)) painter.fillRect(side & scene.plot, color);
  }
  const Nanoseconds queued = scene.table()[row].queued;
  if (queued == unknown_time || !scene.plot.contains(bar.adjusted(0, 0, 1 - bar.width(), 0)) ||
      scene.x_at(queued) > outer.x() - 2)
    return;
  if (scene.x_at(queued) >= scene.plot.x()) {
    paint_latency_whisker(painter, scene.x_at(queued), bar, color);
  } else {
    painter.fillRect(scene.plot.x(), bar.center().y(), bar.x() - scene.plot.x(), 1, color);
  }
}

}  // namespace ks
