#include "engine/analysis/host/host_timeline.h"

namespace ks {

HostTimeline::HostTimeline(const Dataset& data, const std::stop_token& stop) : origins(data) {
  DispatchTable& table = rows.dispatches;
  for (const std::string& name : data.host.names.values()) table.names.intern(name);
  for (const HostLane& lane : data.host.lanes.values()) {
    const bool is_call = lane.activity == HostActivity::runtime_call;
    table.lanes.intern({lane.process, lane.thread + (is_call ? " runtime" : " operators"), Activity::range});
  }
  data.host.events.for_each([&](const HostEvent& event) {
    table.push_back({event.begin, event.end, unknown_time, static_cast<NameId>(event.name),
                     static_cast<LaneId>(event.lane)});
  });
  index = TimelineIndex(rows, {}, stop);
}

}  // namespace ks
