#include "widgets/timeline/painting/overview_strip.h"

#include <QPainter>
#include <algorithm>

#include "widgets/controls/qt_text.h"
#include "widgets/theme/fonts.h"

namespace ks {

QRect OverviewStrip::window(const Scene& scene) {
  constexpr int narrowest = 4;
  const QRect strip = area(scene);
  const Viewport whole = Viewport::fitting(scene.index.extent());
  const int left = qRound(whole.fraction_at(scene.view.time_at(0)) * strip.width());
  const int width = std::max(qRound(scene.view.length_ns() / whole.length_ns() * strip.width()), narrowest);
  return {strip.x() + std::max(0, std::min(left, strip.width() - width)), strip.y(), width, strip.height()};
}

Nanoseconds OverviewStrip::time_at(const Scene& scene, double x) {
  return Viewport::fitting(scene.index.extent()).time_at(scene.fraction_at(x));
}

void OverviewStrip::sample(const Scene& scene) {
  const QRect strip = area(scene);
  const Viewport whole = Viewport::fitting(scene.index.extent());
  std::vector<double> busiest(strip.width(), -1);
  for (const std::size_t device : scene.index.device_order()) {
    const auto busy = sample_counter(scene.index, scene.table(), device, Counter::busy, whole, strip.width());
    std::ranges::transform(busiest, busy, busiest.begin(), [](double a, double b) { return std::max(a, b); });
  }
  // Against its own highest value, so that the shape of a sparse trace shows too.
  const double top = std::max(std::ranges::max(busiest), 1e-12);
  const int room = strip.height() - 3;
  busy_.clear();
  for (int x = 0; x < strip.width(); ++x) {
    if (busiest[x] >= 0)
      busy_.push_back({x, x + 1, std::max(qRound(busiest[x] / top * room), 3), theme().axis.rgb()});
  }
  found_.clear();
  for (const int x : scene.highlight.rows.columns(scene.table(), whole, strip.width())) {
    if (!found_.empty() && found_.back().right > x) found_.back().right = x;
    found_.push_back({x, std::min(x + 2, strip.width()), 6, theme().bad.rgb()});
  }
  is_stale_ = false;
}

void OverviewStrip::paint(QPainter& painter, const Scene& scene) {
  if (scene.plot.width() <= 0) return;
  if (is_stale_) sample(scene);
  const Theme& look = theme();
  const QRect strip = area(scene);
  const QRect shown = window(scene);
  painter.fillRect(strip, look.band);
  painter.fillRect(shown, blend(look.background, look.accent, 0.16));
  BarPainter bars(painter, strip.width());
  bars.fill(strip, busy_);
  bars.fill(strip, found_);
  painter.setPen(look.accent);
  painter.setBrush(Qt::NoBrush);
  painter.drawRect(shown.adjusted(0, 0, -1, -1));

  const QString total = to_qt(format_nanoseconds(scene.index.extent().length())) + " in all";
  painter.setFont(chart_font(FontRole::small));
  painter.setPen(look.muted_text);
  painter.drawText(QRect(0, strip.y(), strip.x() - 8, strip.height()), Qt::AlignRight | Qt::AlignVCenter,
                   total);
}

}  // namespace ks
