#include "widgets/timeline/hit_test.h"

#include <fmt/format.h>

#include <array>

#include "engine/analysis/timeline/busy_time.h"
#include "engine/analysis/timeline/dispatch_text.h"
#include "engine/analysis/timeline/span_report.h"
#include "engine/base/text.h"
#include "widgets/timeline/painting/band_painters.h"

namespace ks {
namespace {

constexpr int hit_reach = 4;

/// Asks the marks that are drawn, so that the answer is the dispatch whose colour is under the pointer.
std::optional<std::size_t> row_drawn_near(const Scene& scene, const Track& track, int column) {
  std::vector<Mark> marks;
  sample_marks(track, scene.table(), scene.view, scene.plot.width(), marks);
  const auto distance = [&](const Mark& mark) {
    return std::max({mark.left - column, column + 1 - mark.right, 0});
  };
  const auto nearest = std::ranges::min_element(marks, {}, distance);
  if (nearest == marks.end() || distance(*nearest) > hit_reach) return std::nullopt;
  return nearest->row;
}

std::string describe_counter(const Scene& scene, const Band& band, Counter counter, int column) {
  const auto values =
      sample_counter(scene.index, scene.table(), band.device, counter, scene.view, scene.plot.width());
  const std::string name = band.is_heading() ? "Busy" : band_label(band, scene.index, scene.table());
  for (int step = 0; step <= 2 * hit_reach; ++step) {
    const int near = column + (step % 2 == 0 ? step / 2 : -(step + 1) / 2);
    if (near < 0 || near >= scene.plot.width() || values[near] < 0) continue;
    return fmt::format("{}: {}", name, counter_value_text(scene, band.device, counter, values[near]));
  }
  return {};
}

std::string explain_band(const Scene& scene, const Band& band) {
  static constexpr std::array explanations{
      "\nBusy while any kernel, copy or memset runs. Click to fold or unfold.",
      "\nBytes over time of the kernels whose bytes are known. Idle time does not count.",
      "\nBytes over time of the copies whose bytes are known. Idle time does not count.",
      "\nBytes that the whole device read from DRAM and wrote to it, from hardware counters.",
      "\nFrom the launch on the host to the kernel's begin; the highest in each pixel."};
  const std::string more = band.counter ? explanations.at(index_of(*band.counter))
                                        : "\n" + scene.index.devices()[band.device].name;
  return band_label(band, scene.index, scene.table()) + more;
}

}  // namespace

TimelineHit hit_test(const Scene& scene, QPoint point) {
  if (scene.plot.isEmpty() || point.y() < scene.plot.y() || point.x() > scene.plot.right()) return {};
  const int y = point.y() - scene.plot.y() + scene.scroll;
  const auto bands = scene.layout.bands_between(y, y + 1);
  if (bands.empty()) return {};
  const Band& band = bands.front();
  TimelineHit hit{&band, point.x() < scene.plot.x()};
  if (hit.is_on_label) return hit;
  if (!band.counter) {
    const Scene own = scene.of(band);
    (band.is_host ? hit.host_event : hit.row) = row_drawn_near(
        own, own.index.tracks(band.lane)[band.depth_at(y - band.top)], point.x() - scene.plot.x());
  } else if (band.is_heading() && !band.is_host) {
    const Nanoseconds time = scene.time_at(point.x());
    const auto shortest = static_cast<Nanoseconds>(std::ceil(2 * scene.pixel_ns()));
    const auto gaps =
        gaps_in(scene.index.devices()[band.device].busy.track(), scene.table(), {time, time + 1}, shortest);
    if (!gaps.empty()) hit.idle_gap = gaps.front();
  }
  return hit;
}

std::vector<std::string> dispatch_facts(const Scene& scene, std::size_t row) {
  auto facts = describe_dispatch(scene.data, row, scene.zero());
  std::string origin = scene.host == nullptr ? "" : describe_origin(scene.data, scene.host->origins, row);
  if (!origin.empty()) facts.insert(facts.begin() + 1, std::move(origin));
  return facts;
}

std::string describe_hit(const Scene& scene, const TimelineHit& hit, QPoint point) {
  if (hit.band == nullptr) return {};
  if (hit.is_on_label) return explain_band(scene.of(*hit.band), *hit.band);
  if (hit.row) {
    const std::string name = short_name_of(scene.table(), *hit.row);
    const std::string whole = whole_name_of(scene.table(), *hit.row);
    return name + "\n" + join(dispatch_facts(scene, *hit.row), "\n") + (whole == name ? "" : "\n\n" + whole);
  }
  if (hit.host_event) {
    const Scene host = scene.of_host();
    const TimeSpan span = host.span_of(*hit.host_event);
    return fmt::format("{}\n{} at {}", whole_name_of(host.table(), *hit.host_event),
                       format_exact_time(span.length()), format_exact_time(span.begin - scene.zero()));
  }
  if (hit.idle_gap) {
    const auto gap = gap_spanning(scene.index, scene.table(), *hit.idle_gap);
    const bool has_cause = gap && gap->cause != GapCause::unknown;
    return fmt::format("Idle for {} from {}{}", format_exact_time(hit.idle_gap->length()),
                       format_exact_time(hit.idle_gap->begin - scene.zero()),
                       has_cause ? "\n" + describe_cause(scene.table(), *gap) : "");
  }
  return hit.band->counter && !hit.band->is_host
             ? describe_counter(scene, *hit.band, *hit.band->counter, point.x() - scene.plot.x())
             : "";
}

}  // namespace ks
