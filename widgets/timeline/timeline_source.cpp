#include "widgets/timeline/timeline_source.h"

namespace ks {
namespace {

/// Either takes a few milliseconds: a file may be in any order, while live rows come nearly sorted.
constexpr std::size_t rows_indexed_at_once = 20'000;
constexpr std::size_t rows_appended_at_once = 500'000;

}  // namespace

TimelineSource::TimelineSource(Document& document, QWidget& owner)
    : document_(document),
      job_(
          owner,
          [this] {
            return [data = document_.snapshot(), filter = document_.filter()](const std::stop_token& stop) {
              return TimelineIndex(*data, filter, stop);
            };
          },
          [this](TimelineIndex index) {
            index_ = std::move(index);
            is_building_ = false;
            catch_up();
          }),
      host_job_(
          owner,
          [this] {
            return [data = document_.snapshot()](const std::stop_token& stop) {
              return HostTimeline(*data, stop);
            };
          },
          [this](HostTimeline host) {
            host_ = std::move(host);
            emit changed();
          }) {
  connect(&document, &Document::replaced, this, &TimelineSource::replace);
  connect(&document, &Document::filter_changed, this, &TimelineSource::rebuild);
  connect(&document, &Document::appended, this, &TimelineSource::catch_up);
  connect(&job_, &BackgroundJob::failed, this, &TimelineSource::failed);
  connect(&document, &Document::appended, this, [this] {
    if (document_.data().host.events.size() == host_.rows.dispatches.size()) return;
    has_had_host_ = true;
    host_job_.request_throttled();
  });
  arrange_host();
  rebuild();
}

void TimelineSource::settle() {
  job_.settle();
  host_job_.settle();
}

void TimelineSource::arrange_host() {
  host_ = {};
  // Work on earlier data must be dropped even where the new has no host events.
  if (std::exchange(has_had_host_, !document_.data().host.events.empty()) || has_had_host_)
    host_job_.request();
}

void TimelineSource::replace() {
  index_ = {};
  arrange_host();
  is_building_ = is_building_ || document_.data().dispatches.size() > rows_indexed_at_once;
  emit cleared();
  rebuild();
}

void TimelineSource::rebuild() {
  const Dataset& data = document_.data();
  // The filter is tried on every measurement too.
  if (!is_building_ && data.dispatches.size() + data.measurements.size() <= rows_indexed_at_once) {
    index_ = TimelineIndex(data, document_.filter());
  } else {
    is_building_ = true;
    job_.request();
  }
  emit changed();
}

void TimelineSource::catch_up() {
  if (is_building_) return;
  const Dataset& data = document_.data();
  if (data.dispatches.size() - index_.rows_seen() > rows_appended_at_once || !index_.extend(data)) {
    is_building_ = true;
    job_.request();
  }
  emit changed();
}

}  // namespace ks
