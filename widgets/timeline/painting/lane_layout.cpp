#include "widgets/timeline/painting/lane_layout.h"

#include <QFontMetrics>
#include <algorithm>
#include <array>

#include "engine/analysis/tables/wording.h"
#include "engine/analysis/timeline/dispatch_text.h"
#include "widgets/controls/qt_text.h"
#include "widgets/theme/fonts.h"

namespace ks {

int Band::track_top(std::size_t depth) const {
  return static_cast<int>(depth * height / track_count);
}

std::size_t Band::depth_at(int y) const {
  std::size_t depth = 0;
  while (depth + 1 < track_count && track_top(depth + 1) <= y) ++depth;
  return depth;
}

LaneLayout::LaneLayout(const TimelineIndex& index, const DispatchTable& table,
                       const std::set<std::size_t>& collapsed, QSize size, Overflow overflow,
                       const HostTimeline* host) {
  std::span<const std::size_t> processes;
  if (host != nullptr && !index.empty()) processes = host->index.device_order();
  for (const std::size_t device : index.device_order()) {
    const std::string& name = index.devices()[device].name;
    for (; !processes.empty() && is_device_before(host->index.devices()[processes.front()].name, name);
         processes = processes.subspan(1))
      add_host(*host, processes.front(), index, collapsed);
    add_device(index, table, device, collapsed.contains(device));
  }
  for (const std::size_t process : processes) add_host(*host, process, index, collapsed);
  scale_to(size.height(), overflow);

  std::string longest;
  for (const Band& band : bands_) {
    std::string label =
        band.is_host ? band_label(band, host->index, host->rows.dispatches) : band_label(band, index, table);
    if (label.size() > longest.size()) longest = std::move(label);
  }
  const int wanted =
      QFontMetrics(chart_font(FontRole::strong)).horizontalAdvance(to_qt(elide(longest, 60))) + 30;
  gutter_ = std::min(std::clamp(wanted, 150, 260), size.width() / 3);
}

void LaneLayout::add_device(const TimelineIndex& index, const DispatchTable& table, std::size_t device,
                            bool is_collapsed) {
  const auto& lanes = index.devices()[device].lanes;
  if (std::ranges::all_of(lanes, [&](LaneId lane) { return index.tracks(lane).empty(); })) return;
  const bool has_work = has_counter(index, table, device, Counter::busy);
  bands_.push_back({.device = device,
                    .counter = Counter::busy,
                    .is_collapsed = is_collapsed,
                    .height = has_work ? 38 : 22});
  if (is_collapsed) return;
  for (const Counter counter : {Counter::bandwidth, Counter::dram, Counter::copy_rate, Counter::latency}) {
    if (!has_counter(index, table, device, counter)) continue;
    bands_.push_back(
        {.device = device, .counter = counter, .height = is_device_bandwidth(counter) ? 72 : 38});
  }
  add_lanes(index, device, false);
}

/// A process's calls and operators go under its ranges, where it has any.
void LaneLayout::add_host(const HostTimeline& host, std::size_t process, const TimelineIndex& index,
                          const std::set<std::size_t>& collapsed) {
  const auto last =
      std::find_if(bands_.rbegin(), bands_.rend(), [](const Band& band) { return band.is_heading(); });
  const bool has_ranges = last != bands_.rend() && !last->is_host &&
                          index.devices()[last->device].name == host.index.devices()[process].name;
  Band heading =
      has_ranges ? *last : Band{.device = process, .counter = Counter::busy, .height = 22, .is_host = true};
  heading.is_collapsed = collapsed.contains(heading.collapse_key());
  if (!has_ranges) bands_.push_back(heading);
  if (!heading.is_collapsed) add_lanes(host.index, process, true);
}

void LaneLayout::add_lanes(const TimelineIndex& index, std::size_t device, bool is_host) {
  for (const LaneId lane : index.devices()[device].lanes) {
    const std::size_t count = index.tracks(lane).size();
    if (count > 0)
      bands_.push_back({.device = device,
                        .lane = lane,
                        .track_count = count,
                        .height = 6 + 18 * static_cast<int>(count),
                        .is_host = is_host});
  }
}

void LaneLayout::scale_to(int height, Overflow overflow) {
  constexpr int squeezed_heading = 20;
  double natural = 0;
  for (const Band& band : bands_) natural += band.height;
  double scale = std::clamp(height / std::max(natural, 1.0), overflow == Overflow::scroll ? 1.0 : 0.0, 2.5);
  // However many lanes are squeezed in, the names of a few devices stay legible.
  const auto headings = static_cast<int>(std::ranges::count_if(bands_, &Band::is_heading));
  const bool keeps_headings = scale < 0.5 && headings * squeezed_heading < height / 3;
  if (keeps_headings) {
    for (const Band& band : bands_) natural -= band.is_heading() ? band.height : 0;
    scale = (height - headings * squeezed_heading) / std::max(natural, 1.0);
  }
  double top = 0;
  for (Band& band : bands_) {
    band.top = static_cast<int>(top);
    top += keeps_headings && band.is_heading() ? squeezed_heading : band.height * scale;
    band.height = static_cast<int>(top) - band.top;
  }
}

std::span<const Band> LaneLayout::bands_between(int top, int bottom) const {
  const auto first =
      std::ranges::partition_point(bands_, [&](const Band& band) { return band.bottom() <= top; });
  return {first,
          std::partition_point(first, bands_.end(), [&](const Band& band) { return band.top < bottom; })};
}

const Band* LaneLayout::find(LaneId lane, bool is_host) const {
  const auto found = std::ranges::find_if(bands_, [&](const Band& band) {
    return !band.counter && band.lane == lane && band.is_host == is_host;
  });
  return found == bands_.end() ? nullptr : &*found;
}

std::string band_label(const Band& band, const TimelineIndex& index, const DispatchTable& table) {
  static constexpr std::array counter_names{"Device", "Declared bandwidth", "Copy rate", "Measured DRAM",
                                            "Launch latency"};
  if (!band.counter) return band.is_host ? table.lanes[band.lane].queue : lane_label(table.lanes[band.lane]);
  const std::string& device = index.devices()[band.device].name;
  return band.is_heading() && !device.empty() ? device : counter_names.at(index_of(*band.counter));
}

}  // namespace ks
