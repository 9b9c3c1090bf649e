#include "widgets/plots/zoom.h"

#include <fmt/format.h>

#include <QScopedValueRollback>
#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/escape.h"
#include "engine/base/text.h"

namespace ks {
namespace {

/// Of the whole axis. Any closer, and the setting's digits could not tell the two ends apart.
constexpr double least_zoom_share = 1e-3;

}  // namespace

ZoomRanges parse_zoom(std::string_view text) {
  ZoomRanges ranges;
  for (const std::string_view item : split(text, ',')) {
    if (trim(item).empty()) continue;
    const auto sides = split(item, '=');
    const auto ends = split(sides.back(), ':');
    const auto low = parse_real(trim(ends.front()));
    const auto high = parse_real(trim(ends.back()));
    if (sides.size() != 2 || ends.size() != 2 || !low || !high || *low >= *high) {
      throw Error(ErrorKind::bad_input,
                  fmt::format("'{}' is not a rising range such as x=0.9:1.2", printable(item)));
    }
    ranges[to_lower(trim(sides.front()))] = {*low, *high};
  }
  return ranges;
}

void Zoom::add(const ZoomAxis& added) {
  if (ZoomAxis& entry = axes_[added.name]; std::exchange(entry, added).axis != added.axis) {
    connect(added.axis, qOverload<const QCPRange&, const QCPRange&>(&QCPAxis::rangeChanged), this,
            [this, name = added.name](QCPRange range, QCPRange earlier) { follow(name, range, earlier); });
  }
  QCPAxisRect* rect = added.axis->axisRect();
  QList<QCPAxis*> movable;
  for (const auto& [name, other] : axes_) {
    if (other.axis && other.axis->axisRect() == rect) movable << other.axis;
  }
  rect->setRangeZoomAxes(movable);
  rect->setRangeDragAxes(movable);
  rect->parentPlot()->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
  apply(added);
}

void Zoom::set_ranges(ZoomRanges ranges) {
  ranges_ = std::move(ranges);
  for (const auto& [name, target] : axes_) apply(target);
}

void Zoom::apply(const ZoomAxis& target) {
  if (!target.axis) return;
  QCPRange range = target.whole;
  if (const auto wanted = ranges_.find(target.name); wanted != ranges_.end()) {
    range = {target.position_of(wanted->second.lower), target.position_of(wanted->second.upper)};
    range.expand(range.lower + target.whole.size() * least_zoom_share / 2);
  }
  const QScopedValueRollback applying(is_applying_, true);
  target.axis->setRange(QCPRange::validRange(range) ? range : target.whole);
}

void Zoom::follow(const std::string& name, const QCPRange& range, const QCPRange& earlier) {
  if (is_applying_) return;
  const ZoomAxis& target = axes_.at(name);
  if (range.size() >= target.whole.size() * least_zoom_share) {
    // The mouse cannot lose the data, though a setting may reach beyond it.
    const QCPRange limit = target.whole.expanded(earlier);
    const QCPRange kept = range.bounded(limit.lower, limit.upper);
    ranges_[name] = {target.value_at(kept.lower), target.value_at(kept.upper)};
    if (std::abs(kept.size() / target.whole.size() - 1) < least_zoom_share) ranges_.erase(name);
  }
  apply(target);
  emit moved();
}

std::string Zoom::text() const {
  std::vector<std::string> items;
  for (const auto& [name, range] : ranges_)
    items.push_back(fmt::format("{}={:.7g}:{:.7g}", name, range.lower, range.upper));
  return join(items, ",");
}

std::vector<QCPAxisRect*> Zoom::zoomed_rects() const {
  std::vector<QCPAxisRect*> rects;
  for (const auto& [name, target] : axes_) {
    if (!target.axis || !ranges_.contains(name)) continue;
    const QCPRange shown = target.axis->range();
    if (shown.expanded(target.whole) != shown && std::ranges::count(rects, target.axis->axisRect()) == 0)
      rects.push_back(target.axis->axisRect());
  }
  return rects;
}

bool Zoom::covers(QPointF position) const {
  return std::ranges::any_of(axes_, [&](const auto& entry) {
    const QCPAxis* axis = entry.second.axis;
    return axis != nullptr &&
           (axis->axisRect()->rect().contains(position.toPoint()) || axis->selectTest(position, false) >= 0);
  });
}

}  // namespace ks
