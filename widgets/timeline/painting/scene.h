// Everything that one frame of the timeline is drawn from, on screen or in a file.
#pragma once

#include <QRect>
#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>

#include "engine/analysis/timeline/dispatch_search.h"
#include "engine/analysis/timeline/timeline_index.h"
#include "engine/analysis/timeline/viewport.h"
#include "widgets/timeline/painting/lane_layout.h"
#include "widgets/timeline/painting/name_styles.h"

namespace ks {

/// The dispatches of a search or of the selected measurements.
struct Highlight {
  FoundRows rows;
  /// Empty while nothing is highlighted. What fails the test is drawn faded.
  std::function<bool(const Dispatch&)> includes;
};

struct Scene {
  const DispatchTable& table() const { return data.dispatches; }
  Nanoseconds zero() const { return index.extent().begin; }

  TimeSpan span_of(std::size_t row) const { return {table()[row].begin, table()[row].end}; }

  /// Times outside the view come to just outside the plot.
  int x_at(Nanoseconds time) const {
    return plot.x() + static_cast<int>(std::floor(
                          std::clamp(view.fraction_at(time) * plot.width(), -4.0, plot.width() + 4.0)));
  }
  double fraction_at(double x) const { return (x - plot.x()) / plot.width(); }
  Nanoseconds time_at(double x) const { return view.time_at(fraction_at(x)); }
  double pixel_ns() const { return view.length_ns() / plot.width(); }

  QRect band_rect(const Band& band) const {
    return {plot.x(), plot.y() + band.top - scroll, plot.width(), band.height};
  }
  /// Where the bars of one track stand.
  QRect track_rect(const Band& band, std::size_t depth) const;
  /// Empty if the row's lane is not laid out.
  QRect dispatch_rect(std::size_t row) const;

  /// The same frame with host events for rows. The scene must have a `host`.
  Scene of_host() const;
  Scene of(const Band& band) const { return band.is_host ? of_host() : *this; }

  const Dataset& data;
  const TimelineIndex& index;
  const LaneLayout& layout;
  NameStyles& styles;
  const Highlight& highlight;
  Viewport view;
  QRect plot;  ///< The bands without their labels. The ruler is above it and the labels to its left.
  int scroll = 0;
  std::optional<TimeSpan> span;
  std::optional<std::size_t> selected_row;
  bool has_controls = true;
  const HostTimeline* host = nullptr;
  NameStyles* host_styles = nullptr;
  bool is_of_host = false;
};

}  // namespace ks
