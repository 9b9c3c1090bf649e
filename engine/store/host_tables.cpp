#include "engine/store/host_tables.h"

#include "engine/store/interned_rows.h"
#include "engine/store/json_rows.h"
#include "engine/store/schema.h"
#include "engine/store/stored_times.h"

namespace ks::store {
namespace {

HostEvents read_host_names_and_lanes(const StoredFile& file) {
  HostEvents host;
  for (RowReader row(file, tables::host_names); row.next_numbered();)
    add_distinct(host.names, row.text(), row);
  for (RowReader row(file, tables::host_lanes); row.next_numbered();) {
    const HostLane lane{std::string(row.text()), std::string(row.text()),
                        row.named(parse_host_activity, "activity")};
    add_distinct(host.lanes, lane, row);
  }
  return host;
}

/// Where 0 is not allowed, subtracting 1 wraps it past every limit.
template <class Id>
Id id_among(std::size_t count, std::uint32_t file_id, const RowReader& row) {
  if (std::size_t{file_id} - 1 >= count) row.refuse("refers to nothing");
  return static_cast<Id>(file_id - 1);
}

void read_host_blocks(const StoredFile& file, HostEvents& host, const std::stop_token& stop) {
  std::uint32_t last_parent = 0;
  for (RowReader row(file, tables::host_blocks); row.next();) {
    if (stop.stop_requested()) throw Cancelled();
    if (static_cast<std::size_t>(row.integer()) != host.events.size() + 1)
      row.refuse("does not follow on from the row before it");
    const Nanoseconds origin = row.integer();
    Nanoseconds distance = 0;
    Nanoseconds duration = 0;
    std::uint32_t name = 0;
    std::uint32_t lane = 0;
    std::uint32_t parent = 0;
    for (JsonRowsReader events(row); events.next(distance, duration, name, lane, parent);) {
      if (duration < 0) row.refuse("has an impossible time");
      const Nanoseconds begin = time_after(origin, distance, row);
      host.events.push_back(
          {begin, time_after(begin, duration, row), id_among<HostNameId>(host.names.size(), name, row),
           id_among<HostLaneId>(host.lanes.size(), lane, row), static_cast<HostEventId>(parent - 1)});
      last_parent = std::max(last_parent, parent);
    }
  }
  // An operator may come after its calls, since it ends after them.
  if (last_parent > host.events.size())
    refuse_damaged(file.database().name(), "a host event is part of an operator that is missing");
}

void write_links(RowWriter& rows, const Dataset& batch, std::size_t events_before,
                 std::size_t dispatches_before) {
  for (std::size_t i = 0; i < batch.host.links.block_count(); ++i) {
    JsonRowsWriter links;
    for (const auto& [call, dispatch] : batch.host.links.block(i)) {
      if (index_of(call) >= batch.host.events.size() || index_of(dispatch) >= batch.dispatches.size())
        refuse_to_write(rows, "a launch link refers to nothing");
      links.add(events_before + index_of(call) + 1, dispatches_before + index_of(dispatch) + 1);
    }
    rows.insert(tables::link_blocks, rows.next_id(tables::link_blocks), links.text());
  }
}

}  // namespace

HostWriter::HostWriter(const StoredFile& file)
    : known_(read_host_names_and_lanes(file)),
      event_count_(static_cast<std::size_t>(
          file.database().integer("SELECT first_id - 1 + json_array_length(events) FROM host_blocks ORDER BY "
                                  "first_id DESC LIMIT 1"))) {}

void HostWriter::append(RowWriter& rows, const Dataset& batch, std::size_t dispatches_before,
                        const std::stop_token& stop) {
  const HostEvents& host = batch.host;
  const auto names = intern_and_write(host.names, known_.names, [&](std::size_t id, const std::string& name) {
    rows.insert(tables::host_names, id, name);
  });
  const auto lanes = intern_and_write(host.lanes, known_.lanes, [&](std::size_t id, const HostLane& lane) {
    rows.insert(tables::host_lanes, id, lane.process, lane.thread, to_string(lane.activity));
  });
  const std::size_t before = event_count_;
  for (std::size_t i = 0; i < host.events.block_count(); ++i) {
    if (stop.stop_requested()) throw Cancelled();
    const Nanoseconds origin = host.events.block(i).front().begin;
    JsonRowsWriter events;
    for (const HostEvent& event : host.events.block(i)) {
      if (!is_possible_time(event.begin) || !is_possible_time(event.end) || event.end < event.begin)
        refuse_to_write(rows, host.names[event.name] + " has impossible times");
      const bool has_parent = event.parent != HostEventId::none;
      if (has_parent && index_of(event.parent) >= host.events.size())
        refuse_to_write(rows, host.names[event.name] + " is part of an operator that is missing");
      events.add(event.begin - origin, event.end - event.begin, index_of(names[index_of(event.name)]) + 1,
                 index_of(lanes[index_of(event.lane)]) + 1,
                 has_parent ? before + index_of(event.parent) + 1 : 0);
    }
    rows.insert(tables::host_blocks, event_count_ + 1, origin, events.text());
    event_count_ += host.events.block(i).size();
  }
  write_links(rows, batch, before, dispatches_before);
}

HostEvents read_host_events(const StoredFile& file, std::size_t dispatch_count, const std::stop_token& stop) {
  HostEvents host = read_host_names_and_lanes(file);
  read_host_blocks(file, host, stop);
  for (RowReader row(file, tables::link_blocks); row.next_numbered();) {
    std::uint32_t call = 0;
    std::uint32_t dispatch = 0;
    for (JsonRowsReader links(row); links.next(call, dispatch);) {
      host.links.push_back({id_among<HostEventId>(host.events.size(), call, row),
                            id_among<DispatchId>(dispatch_count, dispatch, row)});
    }
  }
  return host;
}

}  // namespace ks::store
