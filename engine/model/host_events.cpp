#include "engine/model/host_events.h"

#include <array>
#include <vector>

#include "engine/base/enum_names.h"

namespace ks {
namespace {

constexpr std::array<std::string_view, 2> host_activity_names{"call", "operator"};

}  // namespace

std::string_view to_string(HostActivity activity) {
  return host_activity_names.at(index_of(activity));
}

std::optional<HostActivity> parse_host_activity(std::string_view name) {
  return enum_named<HostActivity>(host_activity_names, name);
}

std::size_t HostLaneHash::operator()(const HostLane& lane) const {
  const std::hash<std::string> hash;
  return (hash(lane.process) * 31 + hash(lane.thread)) * 31 + index_of(lane.activity);
}

void HostEvents::append(const HostEvents& batch, std::size_t dispatches_before) {
  std::vector<HostNameId> name_ids;
  name_ids.reserve(batch.names.size());
  for (const std::string& name : batch.names.values()) name_ids.push_back(names.intern(name));
  std::vector<HostLaneId> lane_ids;
  lane_ids.reserve(batch.lanes.size());
  for (const HostLane& lane : batch.lanes.values()) lane_ids.push_back(lanes.intern(lane));

  const auto moved = [before = events.size()](HostEventId id) {
    return id == HostEventId::none ? id : static_cast<HostEventId>(before + index_of(id));
  };
  batch.events.for_each([&](const HostEvent& event) {
    events.push_back({event.begin, event.end, name_ids[index_of(event.name)], lane_ids[index_of(event.lane)],
                      moved(event.parent)});
  });
  batch.links.for_each([&](const LaunchLink& link) {
    links.push_back({moved(link.call), static_cast<DispatchId>(dispatches_before + index_of(link.dispatch))});
  });
}

bool HostEvents::operator==(const HostEvents& other) const {
  return names.values() == other.names.values() && lanes.values() == other.lanes.values() &&
         events == other.events && links == other.links;
}

}  // namespace ks
