// What lies under a point of the timeline, and what to say about it.
#pragma once

#include <QPoint>
#include <optional>
#include <string>

#include "widgets/timeline/painting/scene.h"

namespace ks {

struct TimelineHit {
  const Band* band = nullptr;
  bool is_on_label = false;
  std::optional<std::size_t> row;
  std::optional<TimeSpan> idle_gap;
  std::optional<std::size_t> host_event;
};

/// A dispatch a few pixels away counts, so that slivers can be hit.
TimelineHit hit_test(const Scene& scene, QPoint point);
/// All that is known of a dispatch but its name, with the call and operator that launched it.
std::vector<std::string> dispatch_facts(const Scene& scene, std::size_t row);
/// Plain text for a tooltip; empty if there is nothing to say.
std::string describe_hit(const Scene& scene, const TimelineHit& hit, QPoint point);

}  // namespace ks
