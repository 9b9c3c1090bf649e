#include "engine/jobs/record/trace_reader.h"

#include <fmt/format.h>

#include <cstring>

#include "engine/base/error.h"
#include "engine/import/traces/vocabulary.h"
#include "engine/protocol/trace_rows.h"

namespace ks {

void TraceReader::read_into(Dataset& batch) {
  constexpr std::size_t few_waiting = 4096;
  constexpr std::uint32_t max_text_bytes = 1U << 20U;
  std::string_view rest = buffer_;
  for (TraceEntry entry; rest.size() >= sizeof(entry);) {
    std::memcpy(&entry, rest.data(), sizeof(entry));
    if (entry.kind > TraceEntry::Kind::end || entry.text_bytes > max_text_bytes ||
        entry.name > names_.size()) {
      throw Error(ErrorKind::failed, "the traced program sent a damaged record");
    }
    if (rest.size() < sizeof(entry) + entry.text_bytes) break;
    const auto text = rest.substr(sizeof(entry), entry.text_bytes);
    rest.remove_prefix(sizeof(entry) + entry.text_bytes);
    switch (entry.kind) {
      case TraceEntry::Kind::dropped: lost_count_ += entry.bytes; break;
      case TraceEntry::Kind::renumbered: has_renumbered_devices_ = true; break;
      case TraceEntry::Kind::problem:
        batch.warnings.push_back(
            {.message = fmt::format("process {} could not be traced: {}", entry.process, text)});
        [[fallthrough]];
      case TraceEntry::Kind::end: has_ended_in_order_ = true; break;
      default: take(entry, text, batch);
    }
  }
  buffer_.erase(0, buffer_.size() - rest.size());
  // Dispatches whose calls never come would be looked at again and again.
  if (waiting_dispatches_.size() > 2 * unlinked_count_ || waiting_dispatches_.size() < few_waiting)
    link_waiting(batch, false);
}

void TraceReader::take(const TraceEntry& entry, std::string_view text, Dataset& batch) {
  if (entry.name == names_.size()) names_.emplace_back(text);
  if (entry.begin_ns <= 0 || entry.end_ns < entry.begin_ns || entry.end_ns > max_time) {
    ++lost_count_;
  } else if (entry.kind == TraceEntry::Kind::range) {
    DispatchTable& table = batch.dispatches;
    table.push_back({entry.begin_ns, entry.end_ns, unknown_time, table.names.intern(names_[entry.name]),
                     table.lanes.intern(
                         {prefix(entry) + "Host", fmt::format("thread {}", entry.stream), Activity::range})});
  } else if (entry.kind == TraceEntry::Kind::call) {
    // A driver call shares its id with the runtime call around it, and the first to come stands for both.
    const bool waits =
        is_launch_call(names_[entry.name]) && waiting_calls_.emplace(entry.correlation, entry).second;
    if (!waits) add_call(entry, batch.host);
  } else if (entry.correlation == 0) {
    add_dispatch(entry, HostEventId::none, batch);
  } else {
    waiting_dispatches_.emplace(entry.correlation, entry);
  }
}

void TraceReader::link_waiting(Dataset& batch, bool is_last) {
  for (auto waiting = waiting_dispatches_.begin(); waiting != waiting_dispatches_.end();) {
    const auto last = waiting_dispatches_.upper_bound(waiting->first);
    const auto call = waiting_calls_.find(waiting->first);
    const bool has_call = call != waiting_calls_.end();
    // More of a graph's kernels may follow, until those of a later launch come.
    const bool may_grow = has_call && last == waiting_dispatches_.end() &&
                          names_[call->second.name].find("Graph") != std::string::npos;
    if (!is_last && (!has_call || may_grow)) {
      waiting = last;
      continue;
    }
    const HostEventId id = has_call ? add_call(call->second, batch.host) : HostEventId::none;
    if (has_call) waiting_calls_.erase(call);
    for (; waiting != last; waiting = waiting_dispatches_.erase(waiting))
      add_dispatch(waiting->second, id, batch);
  }
  unlinked_count_ = waiting_dispatches_.size();
}

void TraceReader::finish(Dataset& batch) {
  link_waiting(batch, true);
  for (const auto& call : std::exchange(waiting_calls_, {})) add_call(call.second, batch.host);
}

std::string TraceReader::prefix(const TraceEntry& entry) const {
  return is_first_process_ ? "" : fmt::format("process {} ", entry.process);
}

HostEventId TraceReader::add_call(const TraceEntry& entry, HostEvents& host) {
  host.events.push_back(
      {entry.begin_ns, entry.end_ns, host.names.intern(names_[entry.name]),
       host.lanes.intern({prefix(entry) + "Host", fmt::format("thread {}", entry.stream)})});
  return static_cast<HostEventId>(host.events.size() - 1);
}

void TraceReader::add_dispatch(const TraceEntry& entry, HostEventId call, Dataset& batch) {
  DispatchTable& table = batch.dispatches;
  const TraceRecord record{static_cast<TraceRecord::Kind>(entry.kind),
                           names_[entry.name],
                           entry.begin_ns,
                           entry.end_ns,
                           entry.device,
                           entry.stream,
                           entry.grid,
                           entry.block,
                           entry.registers,
                           entry.shared_bytes,
                           entry.bytes};
  Dispatch row = to_dispatch(record, fmt::format("{}GPU {}", prefix(entry), entry.device),
                             fmt::format("stream {}", entry.stream), table);
  if (call != HostEventId::none) {
    row.queued = batch.host.events[index_of(call)].begin;
    batch.host.links.push_back({call, static_cast<DispatchId>(table.size())});
  }
  table.push_back(row);
}

}  // namespace ks
