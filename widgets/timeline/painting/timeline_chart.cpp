#include "widgets/timeline/painting/timeline_chart.h"

#include <QFontMetrics>
#include <QPainter>
#include <set>

#include "engine/base/escape.h"
#include "engine/base/text.h"
#include "widgets/controls/qt_text.h"
#include "widgets/theme/fonts.h"
#include "widgets/timeline/painting/scene_painter.h"

namespace ks {
namespace {

constexpr int timeline_chart_margin = 14;

std::string timeline_title(const TimelineIndex& index) {
  std::vector<std::string> names;
  for (const std::size_t i : index.device_order()) {
    const DeviceTimeline& device = index.devices()[i];
    if (!device.busy.track().empty() && !device.name.empty()) names.push_back(device.name);
  }
  if (names.empty()) return "Dispatch timeline";
  return "Dispatch timeline of " +
         (names.size() <= 2 ? join(names, " and ") : count_of(names.size(), "device"));
}

/// Of the copies and memsets that can be seen.
std::set<NameId> transfer_names(const Scene& scene) {
  constexpr int columns = 1000;
  std::set<NameId> names;
  std::vector<Mark> marks;
  for (const DeviceTimeline& device : scene.index.devices()) {
    for (const LaneId lane : device.lanes) {
      const Activity activity = scene.table().lanes[lane].activity;
      if (activity != Activity::copy && activity != Activity::memset) continue;
      for (const Track& track : scene.index.tracks(lane)) {
        sample_marks(track, scene.table(), scene.view, columns, marks);
        for (const Mark& mark : marks) names.insert(mark.name);
      }
    }
  }
  return names;
}

}  // namespace

TimelineChart::TimelineChart(const Scene& scene, std::string subtitle,
                             const std::vector<KernelStatistics>& kernels)
    : scene_(scene), title_(timeline_title(scene.index)), subtitle_(std::move(subtitle)) {
  std::set<std::size_t> colors;
  const auto add_key = [&](NameId name, std::string_view text) {
    legend_.push_back({to_qt(printable(text)), scene.styles.color_index(scene.table(), name)});
    colors.insert(legend_.back().color);
  };
  for (const KernelStatistics& kernel : kernels)
    add_key(scene.table()[kernel.longest_row].name, kernel.short_name);
  for (const NameId name : transfer_names(scene)) add_key(name, scene.table().names[name]);
  if (colors.size() < legend_.size()) {
    // A legend would claim every bar of a colour for one kernel.
    legend_.clear();
    subtitle_ += " · colours repeat";
  }
}

int TimelineChart::draw_heading(QPainter* painter, int width) const {
  const int left = timeline_chart_margin;
  const int room = width - 2 * left;
  int baseline = 6;
  const auto write = [&](std::string_view text, FontRole role, const QColor& color, int line_height) {
    for (const QString& line : wrap_text(text, chart_font(role), room, 2)) {
      baseline += line_height;
      if (painter == nullptr) continue;
      painter->setFont(chart_font(role));
      painter->setPen(color);
      painter->drawText(left, baseline, line);
    }
  };
  write(title_, FontRole::title, theme().text, 20);
  write(subtitle_, FontRole::label, theme().muted_text, 18);

  const QFontMetrics metrics(chart_font(FontRole::small));
  const auto colors = NameStyles::colors();
  int x = room;
  if (!legend_.empty()) baseline += 4;
  for (const Key& key : legend_) {
    const QString name = metrics.elidedText(key.name, Qt::ElideRight, room - 14);
    const int key_width = 14 + metrics.horizontalAdvance(name);
    if (x + key_width > room) {
      x = 0;
      baseline += 16;
    }
    if (painter != nullptr) {
      painter->fillRect(left + x, baseline - 9, 10, 10, QColor(colors.at(key.color)));
      painter->setFont(chart_font(FontRole::small));
      painter->setPen(theme().text);
      painter->drawText(left + x + 14, baseline, name);
    }
    x += key_width + 16;
  }
  return baseline + 8;
}

QSize TimelineChart::natural_size() const {
  constexpr int width = 1100;
  constexpr int tallest_bands = 1200;
  const LaneLayout layout(scene_.index, scene_.table(), {}, {width, 0}, LaneLayout::Overflow::scroll,
                          scene_.host);
  const int bands = std::clamp(layout.height(), std::min(2 * layout.height(), 200), tallest_bands);
  return {width, draw_heading(nullptr, width) + time_ruler_height + bands + timeline_chart_margin};
}

void TimelineChart::paint(QPainter& painter, QSize size) const {
  const int top = draw_heading(&painter, size.width()) + time_ruler_height;
  const QRect bands =
      QRect({}, size).adjusted(timeline_chart_margin, top, -timeline_chart_margin, -timeline_chart_margin);
  const LaneLayout layout(scene_.index, scene_.table(), {}, bands.size(), LaneLayout::Overflow::squeeze,
                          scene_.host);
  paint_scene(painter, {scene_.data, scene_.index, layout, scene_.styles, scene_.highlight, scene_.view,
                        bands.adjusted(layout.gutter(), 0, 0, 0), 0, scene_.span, scene_.selected_row, false,
                        scene_.host, scene_.host_styles});
}

}  // namespace ks
