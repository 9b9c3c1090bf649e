#include "engine/analysis/timeline/timeline_index.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <future>
#include <limits>

#include "engine/analysis/bandwidth/dram_shares.h"
#include "engine/base/error.h"

namespace ks {
namespace {

/// Slight disorder is mended after each block.
constexpr std::size_t redone_while_cached = 256;

/// The processor's own prefetching stops at each page. An address past the block's end does no harm.
void prefetch_after(const Dispatch& row) {
  __builtin_prefetch(reinterpret_cast<const char*>(&row) + 4096);
}

template <class Visit>
void for_each_block_from(const DispatchTable& table, std::size_t first, const std::stop_token& stop,
                         Visit visit) {
  while (first < table.size()) {
    if (stop.stop_requested()) throw Cancelled();
    const auto rows =
        table.block(first / DispatchTable::block_size).subspan(first % DispatchTable::block_size);
    visit(rows, static_cast<RowIndex>(first));
    first += rows.size();
  }
}

/// Calls `visit(i)` for each row on the lanes from `first` to before `last`. A branch on the lane could not
/// be predicted, so the rows are marked in a mask first.
template <class Visit>
void for_each_on_lanes(std::span<const Dispatch> rows, std::size_t first, std::size_t last, Visit visit) {
  constexpr std::size_t mask_bits = 64;
  for (std::size_t done = 0; done < rows.size(); done += mask_bits) {
    std::uint64_t mask = 0;
    for (std::size_t i = std::min(done + mask_bits, rows.size()); i-- > done;) {
      prefetch_after(rows[i]);
      mask = mask * 2 + static_cast<std::uint64_t>(index_of(rows[i].lane) - first < last - first);
    }
    for (; mask != 0; mask &= mask - 1) visit(done + std::countr_zero(mask));
  }
}

bool is_before_by_number(const std::string& a, const std::string& b) {
  return strverscmp(a.c_str(), b.c_str()) < 0;
}

}  // namespace

bool is_device_before(const std::string& a, const std::string& b) {
  const auto rank = [](const std::string& name) {
    return std::pair(name.ends_with("Host"), !name.starts_with("Ref "));
  };
  return rank(a) != rank(b) ? rank(a) < rank(b) : is_before_by_number(a, b);
}

TimelineIndex::TimelineIndex(const Dataset& data, const Filter& filter, const std::stop_token& stop)
    : filter_(filter, data) {
  take_rows(data, std::numeric_limits<std::size_t>::max(), stop);
}

TimelineIndex TimelineIndex::of_sketch(DispatchTable& table, std::span<const TrackSketch> tracks) {
  TimelineIndex index;
  index.take_lanes(table);
  for (const TrackSketch& sketch : tracks) {
    Track track = Track::of_groups(table, sketch.lane, sketch.groups);
    index.extent_ = index.extent_.joined({track.summary().begin, track.end()});
    LaneTimeline& lane = index.lanes_[index_of(sketch.lane)];
    if (sketch.role == TrackRole::busy) {
      index.devices_[lane.device].busy = BusyUnion(std::move(track));
    } else {
      lane.stack.add_track(std::move(track));
    }
  }
  index.rows_seen_ = index.rows_held_ = table.size();
  return index;
}

bool TimelineIndex::extend(const Dataset& data) {
  constexpr std::size_t redone_in_a_few_milliseconds = 50'000;
  filter_.extend(data);
  return take_rows(data, redone_in_a_few_milliseconds, {});
}

bool TimelineIndex::take_rows(const Dataset& data, std::size_t allowance, const std::stop_token& stop) {
  constexpr std::size_t rows_worth_a_thread = 600'000;
  const DispatchTable& table = data.dispatches;
  take_lanes(table);
  for (const MetricTrack& track : data.tracks) {
    for (DeviceTimeline& device : devices_) {
      if (is_dram_track_of(track, device.name)) device.dram.extend(track);
    }
  }
  const auto policy =
      table.size() - rows_seen_ >= rows_worth_a_thread ? std::launch::async : std::launch::deferred;
  auto uniting = std::async(policy, [&] { return unite_rows(table, allowance, stop); });
  const std::size_t half = policy == std::launch::async ? lanes_.size() / 2 : 0;
  auto stacking =
      std::async(policy, [&] { return half == 0 || stack_rows(table, 0, half, allowance, stop); });
  const bool is_rest_stacked = stack_rows(table, half, lanes_.size(), allowance, stop);
  const bool is_half_stacked = stacking.get();
  const bool is_united = uniting.get();
  rows_seen_ = table.size();
  return is_half_stacked && is_rest_stacked && is_united;
}

bool TimelineIndex::stack_rows(const DispatchTable& table, std::size_t first, std::size_t last,
                               std::size_t allowance, const std::stop_token& stop) {
  std::vector<LaneStack*> stacks;
  stacks.reserve(last - first);
  for (std::size_t lane = first; lane < last; ++lane) stacks.push_back(&lanes_[lane].stack);
  const auto merge_late = [&](std::size_t most) {
    return std::ranges::count_if(stacks, [&](LaneStack* stack) { return !stack->merge_late(table, most); }) ==
           0;
  };
  for_each_block_from(table, rows_seen_, stop, [&](std::span<const Dispatch> rows, RowIndex position) {
    for_each_on_lanes(rows, first, last, [&](std::size_t i) {
      const Dispatch& row = rows[i];
      if (filter_.passes(row)) stacks[index_of(row.lane) - first]->add(table, row, position + i);
    });
    merge_late(redone_while_cached);
  });
  const bool is_complete = merge_late(allowance);
  for (LaneStack* stack : stacks) stack->seal(table);
  return is_complete;
}

bool TimelineIndex::unite_rows(const DispatchTable& table, std::size_t allowance,
                               const std::stop_token& stop) {
  std::vector<BusyUnion*> unions;
  unions.reserve(lanes_.size());
  for (const LaneTimeline& lane : lanes_) {
    const bool is_range = table.lanes.values()[unions.size()].activity == Activity::range;
    unions.push_back(is_range ? nullptr : &devices_[lane.device].busy);
  }
  const auto commit = [&](std::size_t most) {
    return std::ranges::count_if(
               devices_, [&](DeviceTimeline& device) { return !device.busy.commit(table, most); }) == 0;
  };
  for_each_block_from(table, rows_seen_, stop, [&](std::span<const Dispatch> rows, RowIndex position) {
    // Written for each row, the members would be taken from the other thread's cache for each row.
    TimeSpan extent = extent_;
    std::size_t held = 0;
    for (const Dispatch& row : rows) {
      prefetch_after(row);
      extent = extent.joined({row.begin, row.end});
      if (filter_.passes(row)) {
        ++held;
        if (BusyUnion* busy = unions[index_of(row.lane)]) busy->add({row.begin, row.end, position, position});
      }
      ++position;
    }
    extent_ = extent;
    rows_held_ += held;
    commit(redone_while_cached);
  });
  const bool is_complete = commit(allowance);
  for (DeviceTimeline& device : devices_) device.busy.seal(table);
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
  std::ranges::sort(device_order_, is_device_before,
                    [&](std::size_t i) -> const std::string& { return devices_[i].name; });
  for (DeviceTimeline& device : devices_) {
    std::ranges::sort(device.lanes, [&](LaneId first, LaneId second) {
      const Lane& a = table.lanes[first];
      const Lane& b = table.lanes[second];
      return a.activity != b.activity ? a.activity < b.activity : is_before_by_number(a.queue, b.queue);
    });
  }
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
