#include "engine/analysis/timeline/timeline_index.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "engine/base/error.h"

namespace ks {
namespace {

bool is_before_by_number(const std::string& a, const std::string& b) {
  return strverscmp(a.c_str(), b.c_str()) < 0;
}

}  // namespace

TimelineIndex::TimelineIndex(const Dataset& data, const Filter& filter, const std::stop_token& stop)
    : filter_(filter, data) {
  take_rows(data, std::numeric_limits<std::size_t>::max(), stop);
}

bool TimelineIndex::extend(const Dataset& data) {
  constexpr std::size_t redone_in_a_few_milliseconds = 50'000;
  filter_.extend(data);
  return take_rows(data, redone_in_a_few_milliseconds, {});
}

bool TimelineIndex::take_rows(const Dataset& data, std::size_t allowance, const std::stop_token& stop) {
  const DispatchTable& table = data.dispatches;
  take_lanes(table);
  std::vector<std::pair<LaneStack*, BusyUnion*>> targets;
  targets.reserve(lanes_.size());
  for (LaneTimeline& lane : lanes_) {
    const bool is_range = table.lanes.values()[targets.size()].activity == Activity::range;
    targets.emplace_back(&lane.stack, is_range ? nullptr : &devices_[lane.device].busy);
  }

  while (rows_seen_ < table.size()) {
    if (stop.stop_requested()) throw Cancelled();
    const auto rows =
        table.block(rows_seen_ / DispatchTable::block_size).subspan(rows_seen_ % DispatchTable::block_size);
    for (const Dispatch& row : rows) {
      const auto position = static_cast<RowIndex>(rows_seen_++);
      extent_ = extent_.joined({row.begin, row.end});
      if (!filter_.passes(row)) continue;
      ++rows_held_;
      const auto [stack, busy] = targets[index_of(row.lane)];
      stack->add(table, row, position);
      if (busy != nullptr) busy->add({row.begin, row.end, position, position});
    }
    // Slight disorder is mended while its rows are still in the cache.
    constexpr std::size_t redone_at_once = 256;
    merge_late(table, redone_at_once);
  }
  const bool is_complete = merge_late(table, allowance);
  for (LaneTimeline& lane : lanes_) lane.stack.seal();
  for (DeviceTimeline& device : devices_) device.busy.seal();
  return is_complete;
}

void TimelineIndex::take_lanes(const DispatchTable& table) {
  if (lanes_.size() == table.lanes.size()) return;
  while (lanes_.size() < table.lanes.size()) {
    const auto id = static_cast<LaneId>(lanes_.size());
    const std::string& name = table.lanes[id].device;
    const std::size_t device = device_names_.intern(name);
    if (device == devices_.size()) {
      devices_.emplace_back().name = name;
      device_order_.push_back(device);
    }
    lanes_.emplace_back().device = device;
    devices_[device].lanes.push_back(id);
  }
  std::ranges::sort(device_order_, is_before_by_number,
                    [&](std::size_t i) -> const std::string& { return devices_[i].name; });
  for (DeviceTimeline& device : devices_) {
    std::ranges::sort(device.lanes, [&](LaneId first, LaneId second) {
      const Lane& a = table.lanes[first];
      const Lane& b = table.lanes[second];
      return a.activity != b.activity ? a.activity < b.activity : is_before_by_number(a.queue, b.queue);
    });
  }
}

bool TimelineIndex::merge_late(const DispatchTable& table, std::size_t allowance) {
  bool is_complete = true;
  for (LaneTimeline& lane : lanes_) is_complete = lane.stack.merge_late(table, allowance) && is_complete;
  for (DeviceTimeline& device : devices_) is_complete = device.busy.commit(table, allowance) && is_complete;
  return is_complete;
}

std::optional<TrackPlace> TimelineIndex::find(const DispatchTable& table, std::size_t row) const {
  if (row >= rows_seen_) return std::nullopt;
  const Dispatch& wanted = table[row];
  const auto& stack = tracks(wanted.lane);
  for (std::size_t depth = 0; depth < stack.size(); ++depth) {
    const Track& track = stack[depth];
    const std::size_t last = track.count_beginning_before(table, wanted.begin + 1);
    for (std::size_t i = track.count_beginning_before(table, wanted.begin); i < last; ++i) {
      if (track.at(table, i).begin_row == row) return TrackPlace{wanted.lane, depth, i};
    }
  }
  return std::nullopt;
}

}  // namespace ks
