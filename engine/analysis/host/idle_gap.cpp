#include "engine/analysis/host/idle_gap.h"

#include <fmt/format.h>

#include <array>
#include <tuple>

#include "engine/analysis/host/launch_origins.h"
#include "engine/analysis/host/steps.h"
#include "engine/analysis/tables/wording.h"
#include "engine/analysis/timeline/dispatch_text.h"

namespace ks {
namespace {

/// The search for what the host did during one gap.
class HostWorkSearch {
 public:
  HostWorkSearch(IdleGap& gap, const HostLane& launcher) : gap_(&gap), launcher_(&launcher) {}

  Nanoseconds overlap(TimeSpan work) const {
    return std::min(work.end, gap_->span.begin + gap_->late_ns) - std::max(work.begin, gap_->span.begin);
  }
  bool is_filled_by(TimeSpan work) const { return overlap(work) >= gap_->late_ns - gap_->late_ns / 2; }

  void offer(TimeSpan work, std::string_view name, const std::string& process, const std::string& thread) {
    if (process != launcher_->process || is_step_name(name)) return;
    // Another thread may be in one long wait, whatever the launching one does.
    const bool is_elsewhere = thread != launcher_->thread;
    if (is_elsewhere && work.length() / 2 > gap_->span.length()) return;
    const std::pair rank(is_elsewhere, work.length());
    if (rank > best_) return;
    best_ = rank;
    gap_->host_work = without_sequence_numbers(name);
    gap_->host_work_ns = overlap(work);
  }

 private:
  IdleGap* gap_;
  const HostLane* launcher_;
  std::pair<bool, Nanoseconds> best_{true, std::numeric_limits<Nanoseconds>::max()};
};

}  // namespace

std::string_view to_string(GapCause cause) {
  static constexpr std::array<std::string_view, 3> names{"unknown", "host_late", "queued"};
  return names.at(index_of(cause));
}

IdleGap::IdleGap(const DispatchTable& table, TimeSpan idle, std::size_t next) : span(idle), next_row(next) {
  const Nanoseconds queued = table[next].queued;
  if (queued == unknown_time) return;
  late_ns = std::clamp(queued, idle.begin, idle.end) - idle.begin;
  cause = late_ns > idle.length() - late_ns ? GapCause::host_late : GapCause::queued;
}

void find_host_work(const Dataset& data, std::span<IdleGap> gaps) {
  const HostEvents& host = data.host;
  std::vector<HostWorkSearch> searches;
  host.links.for_each([&](const LaunchLink& link) {
    for (IdleGap& gap : gaps) {
      if (gap.next_row == index_of(link.dispatch) && gap.cause == GapCause::host_late)
        searches.emplace_back(gap, host.lanes[host.events[index_of(link.call)].lane]);
    }
  });
  if (searches.empty()) return;
  const DispatchTable& table = data.dispatches;
  table.for_each([&](const Dispatch& row) {
    const Lane& lane = table.lanes[row.lane];
    if (lane.activity != Activity::range) return;
    for (HostWorkSearch& search : searches) {
      if (search.is_filled_by({row.begin, row.end}))
        search.offer({row.begin, row.end}, table.names[row.name], lane.device, lane.queue);
    }
  });
  host.events.for_each([&](const HostEvent& event) {
    for (HostWorkSearch& search : searches) {
      if (!search.is_filled_by({event.begin, event.end})) continue;
      const HostLane& lane = host.lanes[event.lane];
      search.offer({event.begin, event.end}, host.names[event.name], lane.process, lane.thread);
    }
  });
}

std::string describe_cause(const DispatchTable& table, const IdleGap& gap) {
  const std::string next = short_name_of(table, gap.next_row);
  if (gap.cause == GapCause::unknown) return fmt::format("the trace does not say when {} was launched", next);
  if (gap.cause == GapCause::queued) {
    const Dispatch& row = table[gap.next_row];
    return fmt::format("{} was queued and waiting: it began {} after its launch", next,
                       format_nanoseconds(row.begin - row.queued));
  }
  if (gap.host_work.empty())
    return fmt::format("the host was late: it launched {} only after {}", next,
                       format_nanoseconds(gap.late_ns));
  return fmt::format("the host was late: it spent {} in {} before it launched {}",
                     format_nanoseconds(gap.host_work_ns), elide(gap.host_work, 80), next);
}

}  // namespace ks
