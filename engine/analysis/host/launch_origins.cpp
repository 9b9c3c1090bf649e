#include "engine/analysis/host/launch_origins.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "engine/analysis/host/steps.h"
#include "engine/analysis/tables/wording.h"

namespace ks {
namespace {

/// A file's operators could hold each other in a circle.
constexpr std::size_t deepest_operator = 32;

}  // namespace

LaunchOrigins::LaunchOrigins(const Dataset& data) {
  names_.intern(unknown_operator);
  const HostEvents& host = data.host;
  if (host.links.empty()) return;
  calls_.resize(data.dispatches.size(), HostEventId::none);
  operators_.resize(data.dispatches.size());
  std::vector<std::uint32_t> by_name(host.names.size());
  host.links.for_each([&](const LaunchLink& link) {
    calls_[index_of(link.dispatch)] = link.call;
    const HostEventId parent = host.events[index_of(link.call)].parent;
    if (parent == HostEventId::none) return;
    const HostNameId name = host.events[index_of(parent)].name;
    if (by_name[index_of(name)] == 0) by_name[index_of(name)] = names_.intern(host.names[name]);
    operators_[index_of(link.dispatch)] = by_name[index_of(name)];
  });
  take_ranges(data);
}

void LaunchOrigins::take_ranges(const Dataset& data) {
  const DispatchTable& table = data.dispatches;
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> range_lanes;
  for (std::size_t i = 0; i < table.lanes.size(); ++i) {
    const Lane& lane = table.lanes.values()[i];
    if (lane.activity == Activity::range) range_lanes[{lane.device, lane.queue}] = i;
  }
  if (range_lanes.empty()) return;
  std::vector<std::size_t> range_lane_of;
  for (const HostLane& lane : data.host.lanes.values()) {
    const auto found = range_lanes.find({lane.process, lane.thread});
    range_lane_of.push_back(found == range_lanes.end() ? SIZE_MAX : found->second);
  }

  // For each thread, its ranges and the calls that have no operator, by their dispatch's row.
  struct Item {
    Nanoseconds begin;
    Nanoseconds end;
    std::uint32_t row;
    bool is_call;
  };
  std::vector<std::vector<Item>> threads(table.lanes.size());
  for (std::uint32_t i = 0; i < table.size(); ++i) {
    const Dispatch& row = table[i];
    if (table.activity(row) == Activity::range) {
      if (!is_step_name(table.names[row.name]))
        threads[index_of(row.lane)].push_back({row.begin, row.end, i, false});
    } else if (calls_[i] != HostEventId::none && operators_[i] == 0) {
      const HostEvent& call = data.host.events[index_of(calls_[i])];
      if (const std::size_t lane = range_lane_of[index_of(call.lane)]; lane != SIZE_MAX)
        threads[lane].push_back({call.begin, call.end, i, true});
    }
  }
  for (std::vector<Item>& items : threads) {
    std::ranges::stable_sort(
        items, {}, [](const Item& item) { return std::tuple(item.begin, item.is_call, -item.end); });
    std::vector<Item> open;
    for (const Item& item : items) {
      while (!open.empty() && open.back().end < (item.is_call ? item.end : item.begin)) open.pop_back();
      if (!item.is_call) {
        open.push_back(item);
      } else if (!open.empty()) {
        operators_[item.row] =
            names_.intern(without_sequence_numbers(table.names[table[open.back().row].name]));
      }
    }
  }
}

std::vector<std::string_view> LaunchOrigins::operator_chain(const Dataset& data, std::size_t row) const {
  if (operator_of(row) == 0) return {};
  std::vector<std::string_view> chain;
  const auto& events = data.host.events;
  for (auto id = events[index_of(calls_[row])].parent;
       id != HostEventId::none && chain.size() < deepest_operator; id = events[index_of(id)].parent)
    chain.emplace_back(data.host.names[events[index_of(id)].name]);
  if (chain.empty()) chain.emplace_back(names_[operators_[row]]);
  return chain;
}

std::string describe_origin(const Dataset& data, const LaunchOrigins& origins, std::size_t row) {
  if (origins.call_of(row) == HostEventId::none) return {};
  const std::string text =
      "launched by " + elide(data.host.names[data.host.events[index_of(origins.call_of(row))].name], 60);
  return origins.operator_of(row) == 0
             ? text
             : text + " in " + elide(origins.operators()[origins.operator_of(row)], 80);
}

std::optional<std::size_t> first_launch_of(const HostEvents& host, HostEventId event) {
  const HostEvent& outer = host.events[index_of(event)];
  for (std::size_t i = 0; i < host.links.size(); ++i) {
    HostEventId id = host.links[i].call;
    const Nanoseconds time = host.events[index_of(id)].begin;
    if (time < outer.begin || time > outer.end) continue;
    for (std::size_t depth = 0; depth < deepest_operator && id != event && id != HostEventId::none; ++depth)
      id = host.events[index_of(id)].parent;
    if (id == event) return index_of(host.links[i].dispatch);
  }
  return std::nullopt;
}

std::string_view without_sequence_numbers(std::string_view range) {
  return range.substr(0, std::min(range.find(", seq = "), range.find(", op_id = ")));
}

}  // namespace ks
