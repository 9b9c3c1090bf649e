#include "widgets/timeline/timeline_memory.h"

#include <fmt/format.h>

#include <cmath>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "widgets/plots/zoom.h"
#include "widgets/timeline/timeline_canvas.h"

namespace ks {
namespace {

constexpr const char* timeline_settings = "timeline";

std::optional<TimeSpan> zoomed_span(const std::string& zoom, TimeSpan extent) {
  ZoomRanges ranges;
  try {
    ranges = parse_zoom(zoom);
  } catch (const Error&) {
    return std::nullopt;
  }
  if (!ranges.contains("x")) return std::nullopt;
  const TimeSpan room = Viewport::fitting(extent).span();
  const auto time_at = [&](double seconds) {
    return extent.begin +
           std::llround(std::clamp(seconds * 1e9, static_cast<double>(room.begin - extent.begin),
                                   static_cast<double>(room.end - extent.begin)));
  };
  return TimeSpan{time_at(ranges["x"].lower), time_at(ranges["x"].upper)};
}

std::optional<TimeSpan> selected_span(const std::string& selection, TimeSpan extent) {
  const auto ends = split(selection, ':');
  const TimeSpan span{parse_integer(ends.front()).value_or(0), parse_integer(ends.back()).value_or(0)};
  const bool is_valid = span.begin < span.end && span.begin >= -max_time && span.end <= max_time;
  return is_valid && extent.overlaps(span.begin, span.end) ? std::optional(span) : std::nullopt;
}

}  // namespace

TimelineMemory::TimelineMemory(TimelineSource& source, TimelineCanvas& canvas)
    : QObject(&canvas), source_(source), canvas_(canvas) {
  connect(&source, &TimelineSource::cleared, this, [this] { is_restore_due_ = true; });
  connect(&source, &TimelineSource::changed, this, &TimelineMemory::restore);
  connect(&source.document(), &Document::settings_changed, this, &TimelineMemory::follow_settings);
  connect(&canvas, &TimelineCanvas::view_changed, this, &TimelineMemory::record);
  connect(&canvas, &TimelineCanvas::span_changed, this, &TimelineMemory::record);
  restore();
}

bool TimelineMemory::is_ready() const {
  return !source_.is_building() && !source_.index().empty();
}

void TimelineMemory::follow_settings() {
  const std::string zoom = source_.document().settings(timeline_settings).zoom;
  if (zoom == recorded_zoom_) return;
  // Other charts lose their zoom with a change of filter or grouping. The timeline stays where it is.
  if (zoom.empty()) {
    record();
  } else {
    is_restore_due_ = true;
    restore();
  }
}

void TimelineMemory::restore() {
  if (!is_restore_due_ || !is_ready()) return;
  const ViewSettings settings = source_.document().settings(timeline_settings);
  const TimeSpan extent = source_.index().extent();
  if (const auto span = zoomed_span(settings.zoom, extent)) canvas_.set_view(Viewport::around(*span));
  canvas_.set_span(selected_span(settings.selection, extent));
  recorded_zoom_ = settings.zoom;
  is_restore_due_ = false;
}

void TimelineMemory::record() {
  if (is_restore_due_ || !is_ready()) return;
  const TimeSpan extent = source_.index().extent();
  const Viewport& view = canvas_.view();
  const auto seconds_at = [&](double edge) {
    return static_cast<double>(view.time_at(edge) - extent.begin) / 1e9;
  };
  recorded_zoom_ =
      view == Viewport::fitting(extent) ? "" : fmt::format("x={}:{}", seconds_at(0), seconds_at(1));
  ViewSettings settings = source_.document().settings(timeline_settings);
  settings.zoom = recorded_zoom_;
  const auto& span = canvas_.span();
  settings.selection = span ? fmt::format("{}:{}", span->begin, span->end) : "";
  source_.document().set_settings(timeline_settings, std::move(settings));
}

}  // namespace ks
