#include <fmt/format.h>

#include <QFontMetrics>
#include <QPainter>
#include <algorithm>

#include "engine/analysis/timeline/busy_time.h"
#include "widgets/controls/qt_text.h"
#include "widgets/timeline/painting/band_painters.h"

namespace ks {
namespace {

Device counter_limits(const Scene& scene, std::size_t device, Counter counter) {
  const Device* known = scene.data.find_device(scene.index.devices()[device].name);
  return is_device_bandwidth(counter) && known != nullptr ? *known : Device{};
}

QColor counter_color(Counter counter) {
  const Theme& look = theme();
  switch (counter) {
    case Counter::busy: return blend(look.axis, look.background, 0.3);
    case Counter::bandwidth: return blend(look.good, look.background, 0.2);
    case Counter::copy_rate: return blend(look.accent, look.background, 0.4);
    case Counter::dram: return blend(look.series_color(3), look.background, 0.1);
    case Counter::latency: break;
  }
  return blend(look.series_color(1), look.background, 0.35);
}

std::string counter_amount(Counter counter, double value) {
  if (counter == Counter::busy) return format_percent(value);
  return counter == Counter::latency ? format_seconds(value / 1e9) : format_scaled(value, "B/s");
}

std::vector<Bar> counter_bars(const std::vector<double>& values, double top, int height, QRgb color) {
  std::vector<Bar> bars;
  for (int x = 0; x < static_cast<int>(values.size()); ++x) {
    if (values[x] < 0) continue;
    const int bar_height = std::clamp(qRound(values[x] / top * height), std::min(2, height), height);
    if (!bars.empty() && bars.back().right == x && bars.back().height == bar_height) {
      ++bars.back().right;
    } else {
      bars.push_back({x, x + 1, bar_height, color});
    }
  }
  // As in the lanes, a lone sliver is widened to be seen.
  for (std::size_t i = 0; i < bars.size(); ++i) {
    const int next_left = i + 1 < bars.size() ? bars[i + 1].left : static_cast<int>(values.size());
    if (bars[i].right - bars[i].left == 1 && next_left - bars[i].right >= 3) ++bars[i].right;
  }
  return bars;
}

void paint_idle_gaps(QPainter& painter, const Scene& scene, const Band& band, const QRect& strip) {
  constexpr double narrowest_gap = 56;
  const Track& busy = scene.index.devices()[band.device].busy.track();
  const auto shortest = static_cast<Nanoseconds>(std::ceil(narrowest_gap * scene.pixel_ns()));
  const QFontMetrics metrics = painter.fontMetrics();
  const QColor line = blend(theme().axis, theme().background, 0.45);
  const int y = strip.center().y();
  painter.setPen(theme().muted_text);
  for (const TimeSpan gap : gaps_in(busy, scene.table(), scene.view.span(), shortest)) {
    const int left = std::max(scene.x_at(gap.begin), strip.x()) + 4;
    const int room = std::min(scene.x_at(gap.end), strip.right()) - 2 - left;
    QString text = "idle " + to_qt(format_nanoseconds(gap.length()));
    if (metrics.horizontalAdvance(text) > room) text = text.mid(5);
    const int width = metrics.horizontalAdvance(text);
    if (width > room) continue;
    const int side = (room - width) / 2;
    painter.drawText(left + side, y + metrics.capHeight() / 2, text);
    if (side < 10) continue;
    painter.fillRect(left, y, side - 5, 1, line);
    painter.fillRect(left + room - side + 5, y, side - 5, 1, line);
  }
}

/// Writes the value on each wide bar that has only one: a single dispatch, or a steady stretch.
void paint_counter_values(QPainter& painter, const QRect& strip, const std::vector<Bar>& bars,
                          const QColor& fill, const std::vector<double>& values,
                          const std::function<std::string(double)>& text_of) {
  const QFontMetrics metrics = painter.fontMetrics();
  for (const Bar& bar : bars) {
    const int room = bar.right - bar.left;
    if (room < 44) continue;
    // Values that differ may round to one height. The end columns are covered only in part.
    const auto [lowest, highest] =
        std::minmax_element(values.begin() + bar.left + 1, values.begin() + bar.right - 1);
    if (*highest > *lowest * 1.02) continue;
    const QString text = to_qt(text_of(values[bar.left + room / 2]));
    const int width = metrics.horizontalAdvance(text);
    if (width + 4 > room) continue;
    const bool is_inside = bar.height >= metrics.height() || bar.height > strip.height() / 2;
    painter.setPen(is_inside ? text_color_on(fill) : theme().muted_text);
    painter.drawText(strip.x() + bar.left + (room - width) / 2,
                     strip.bottom() - 3 - (is_inside ? 0 : bar.height), text);
  }
}

void paint_ceiling(QPainter& painter, const QRect& strip, double fraction, Qt::PenStyle style) {
  const double y = strip.bottom() + 1.5 - qRound(fraction * strip.height());
  painter.setPen(QPen(theme().muted_text, 1, style, Qt::FlatCap));
  painter.drawLine(QPointF(strip.left(), y), QPointF(strip.right(), y));
}

std::string bandwidth_scale_text(Counter counter, const Device& limits, double top) {
  const auto peak = limits.peak_bytes_per_s;
  std::string text = counter == Counter::dram ? "read and written"
                     : peak > 0               ? "utilization while busy"
                                              : "while busy";
  const auto copy = limits.copy_bytes_per_s;
  text += peak > 0 ? "\n- - peak " + format_scaled(*peak, "B/s") : "\n0 to " + format_scaled(top, "B/s");
  if (copy > 0) text += "\n— copy " + format_scaled(*copy, "B/s");
  return text;
}

}  // namespace

std::string paint_counter(QPainter& painter, BarPainter& bar_painter, const Scene& scene, const Band& band,
                          Counter counter) {
  if (!has_counter(scene.index, scene.table(), band.device, counter)) return {};
  const int spacing = band.height < 16 ? 0 : 4;
  const QRect strip = scene.band_rect(band).adjusted(0, spacing, 0, -spacing / 2);
  if (strip.isEmpty()) return {};
  const auto values =
      sample_counter(scene.index, scene.table(), band.device, counter, scene.view, strip.width());
  const Device limits = counter_limits(scene, band.device, counter);
  const double peak = limits.peak_bytes_per_s.value_or(0);
  const double copy = limits.copy_bytes_per_s.value_or(0);
  const double highest = std::ranges::max(values);
  const double top = counter == Counter::busy ? 1 : std::max({highest, peak, copy, 1.0});

  const QColor color = counter_color(counter);
  const auto bars = counter_bars(values, top, strip.height(), color.rgb());
  bar_painter.fill(strip, bars);
  if (peak > 0) paint_ceiling(painter, strip, peak / top, Qt::DashLine);
  if (copy > 0) paint_ceiling(painter, strip, copy / top, Qt::SolidLine);
  if (counter == Counter::busy) {
    if (strip.height() >= 12) paint_idle_gaps(painter, scene, band, strip);
    return "busy, 0 to 100%";
  }
  if (strip.height() >= 24) {
    paint_counter_values(painter, strip, bars, color, values, [&](double value) {
      return peak > 0 ? format_percent(value / peak) : counter_amount(counter, value);
    });
  }
  if (highest < 0 && peak <= 0 && copy <= 0) return "none in view";
  return is_device_bandwidth(counter) ? bandwidth_scale_text(counter, limits, top)
                                      : "0 to " + counter_amount(counter, top);
}

std::string counter_value_text(const Scene& scene, std::size_t device, Counter counter, double value) {
  const double peak = counter_limits(scene, device, counter).peak_bytes_per_s.value_or(0);
  const std::string amount = counter_amount(counter, value);
  return peak > 0 ? fmt::format("{} ({} of peak)", amount, format_percent(value / peak)) : amount;
}

}  // namespace ks
