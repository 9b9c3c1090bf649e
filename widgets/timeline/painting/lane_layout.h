// Where each device, counter and lane of the timeline lies.
#pragma once

#include <QRect>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "engine/analysis/host/host_timeline.h"
#include "engine/analysis/timeline/sampling.h"

namespace ks {

/// A counter or a lane. A device's first band is its busy counter, which also carries its name.
struct Band {
  std::size_t device = 0;
  std::optional<Counter> counter;
  LaneId lane{};
  std::size_t track_count = 1;
  bool is_collapsed = false;
  int top = 0;
  int height = 0;
  /// Its device and lane are those of the HostTimeline.
  bool is_host = false;

  /// Stands for a heading's device among those that are collapsed.
  std::size_t collapse_key() const { return is_host ? ~device : device; }
  int bottom() const { return top + height; }
  bool is_heading() const { return counter == Counter::busy; }
  /// Both count from `top`.
  int track_top(std::size_t depth) const;
  std::size_t depth_at(int y) const;
};

class LaneLayout {
 public:
  enum class Overflow { scroll, squeeze };

  LaneLayout() = default;
  /// Grows the bands, within reason, to fill `size`. Collapsed devices show only their heading.
  LaneLayout(const TimelineIndex& index, const DispatchTable& table, const std::set<std::size_t>& collapsed,
             QSize size, Overflow overflow, const HostTimeline* host = nullptr);

  int height() const { return bands_.empty() ? 0 : bands_.back().bottom(); }
  /// The width of the labels on the left.
  int gutter() const { return gutter_; }

  const std::vector<Band>& bands() const { return bands_; }
  std::span<const Band> bands_between(int top, int bottom) const;
  const Band* find(LaneId lane, bool is_host = false) const;

 private:
  void add_device(const TimelineIndex& index, const DispatchTable& table, std::size_t device,
                  bool is_collapsed);
  void add_lanes(const TimelineIndex& index, std::size_t device, bool is_host);
  void add_host(const HostTimeline& host, std::size_t process, const TimelineIndex& index,
                const std::set<std::size_t>& collapsed);
  void scale_to(int height, Overflow overflow);

  std::vector<Band> bands_;
  int gutter_ = 0;
};

std::string band_label(const Band& band, const TimelineIndex& index, const DispatchTable& table);

}  // namespace ks
