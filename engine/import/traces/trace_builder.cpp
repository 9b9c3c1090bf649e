#include "engine/import/traces/trace_builder.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/import/input/encoding.h"
#include "engine/import/limits.h"
#include "engine/import/traces/overlong_kernels.h"

namespace ks {
namespace {

/// Ids are given at first use, so they do not depend on which thread read which part.
template <class To, class From, class Intern>
[[gnu::always_inline]] inline To translated_id(From id, std::vector<std::uint32_t>& map,
                                               const Intern& intern) {
  std::uint32_t& mapped = map[index_of(id)];
  if (mapped == UINT32_MAX) mapped = static_cast<std::uint32_t>(intern());
  return static_cast<To>(mapped);
}

}  // namespace

TraceBuilder::TraceBuilder(const Input& input, const TraceOptions& options)
    : input_(input), window_(options.window), log_(input.source().name), host_(options.most_host_events) {}

void TraceBuilder::take(TraceBatch& batch, std::int64_t lines_before) {
  take_rows(batch);
  take_host_records(batch);
  log_.absorb(batch.log_, lines_before);
  batch.clear();
  if (trace_.data.dispatches.size() + host_.launch_count() > limits::dispatches) {
    input_.refuse(fmt::format("it holds more than the limit of {} events; load a part with --from and --to",
                              format_count(limits::dispatches)));
  }
}

[[gnu::flatten]] void TraceBuilder::take_rows(TraceBatch& batch) {
  DispatchTable& table = trace_.data.dispatches;
  batch.name_map_.resize(batch.names_.size(), TraceBatch::unmapped);
  batch.lane_map_.resize(batch.lane_keys_.size(), TraceBatch::unmapped);
  batch.launch_map_.resize(batch.launches_.size(), TraceBatch::unmapped);
  for (Dispatch row : batch.rows_) {
    if (drop_repeats_) {
      if (row.begin == previous_row_.from && row.end == previous_row_.to) continue;
      previous_row_ = {row.begin, row.end};
    }
    const Activity activity = batch.activity(row.lane);
    trace_.count(row, activity);
    // Even outside the window, since lanes tell whose file this is.
    row.lane = translated_id<LaneId>(row.lane, batch.lane_map_,
                                     [&] { return table.lanes.intern(batch.decoded_lane(row.lane)); });
    if (!window_.overlaps(row.begin, row.end)) continue;

    trace_.awaits_calls |= awaits_call(row.queued);
    row.name = translated_id<NameId>(row.name, batch.name_map_, [&] {
      return table.names.intern(batch.decoded_name(row.name, activity));
    });
    if (row.launch != LaunchId::none) {
      row.launch = translated_id<LaunchId>(
          row.launch, batch.launch_map_, [&] { return table.launches.intern(batch.launches_[row.launch]); });
    }
    table.push_back(row);
  }
}

void TraceBuilder::take_host_records(TraceBatch& batch) {
  HostEvents& host = trace_.data.host;
  batch.host_name_map_.resize(batch.names_.size(), TraceBatch::unmapped);
  for (auto* map : {&batch.call_lane_map_, &batch.operator_lane_map_})
    map->resize(batch.lane_keys_.size(), TraceBatch::unmapped);
  // A call comes before its kernel, so host events are kept from somewhat before the window.
  constexpr Nanoseconds longest_launch_latency = 10'000'000'000;
  for (const HostRecord& record : batch.host_records_) {
    if (record.begin < -max_time || record.begin > max_time) continue;
    // An end that cannot be true does not spoil a launch's begin.
    const Nanoseconds end = record.end < record.begin || record.end > max_time ? record.begin : record.end;
    if (!window_.overlaps(record.begin, std::max(end, record.begin + longest_launch_latency))) continue;

    auto& lanes =
        record.activity == HostActivity::runtime_call ? batch.call_lane_map_ : batch.operator_lane_map_;
    const HostEvent event{
        record.begin, end,
        translated_id<HostNameId>(
            record.name, batch.host_name_map_,
            [&] { return host.names.intern(batch.decoded_name(record.name, Activity::range)); }),
        translated_id<HostLaneId>(record.thread, lanes, [&] {
          const Lane thread = batch.decoded_lane(record.thread);
          return host.lanes.intern({thread.device, thread.queue, record.activity});
        })};
    if (record.correlation == 0) {
      host_.add(event);
      continue;
    }
    LaunchCall call{record.correlation};
    if (record.launch != LaunchId::none) {
      call.launch = translated_id<LaunchId>(record.launch, batch.launch_map_, [&] {
        return trace_.data.dispatches.launches.intern(batch.launches_[record.launch]);
      });
    }
    host_.add_launch(event, call);
  }
}

void TraceBuilder::note_gpu(std::string_view model) {
  constexpr std::size_t most_models = 64;
  auto& facts = trace_.data.provenance;
  if (model.empty() || facts.size() == most_models) return;
  Fact gpu{"GPU", as_utf8(std::string(model))};
  if (std::ranges::find(facts, gpu) == facts.end()) facts.push_back(std::move(gpu));
}

Trace TraceBuilder::finish(std::string_view format, std::string_view advice) {
  host_.finish(trace_, log_);
  warn_of_overlong_kernels(trace_.data.dispatches, log_);
  trace_.data.format = format;
  trace_.data.warnings = log_.warnings();
  trace_.advice = advice;
  settle_clock(trace_);
  return std::move(trace_);
}

void settle_clock(Trace& trace) {
  if (trace.span.empty()) return;
  // No machine has been up since 2001.
  constexpr Nanoseconds earliest_epoch_time = 1'000'000'000'000'000'000;
  const bool on_wall_already = trace.span.to > earliest_epoch_time;
  const bool fits =
      trace.clock_offset >= -max_time - trace.span.from && trace.clock_offset <= max_time - trace.span.to;
  if (on_wall_already || !fits) trace.clock_offset = 0;
  if (trace.span.to + trace.clock_offset > earliest_epoch_time) trace.clock = TraceClock::wall;
}

void relabel_lanes(DispatchTable& table, const std::function<void(Lane&)>& relabel) {
  const auto old_lanes = std::exchange(table.lanes, {});
  std::vector<LaneId> ids;
  ids.reserve(old_lanes.size());
  for (Lane lane : old_lanes.values()) {
    relabel(lane);
    ids.push_back(table.lanes.intern(lane));
  }
  if (table.lanes.size() == old_lanes.size()) return;
  table.rewrite([&](Dispatch& row) {
    row.lane = ids[index_of(row.lane)];
    return true;
  });
}

}  // namespace ks
