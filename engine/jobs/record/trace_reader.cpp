#include "engine/jobs/record/trace_reader.h"

#include <fmt/format.h>

#include <cstring>

#include "engine/base/error.h"
#include "engine/protocol/trace_rows.h"

namespace ks {

void TraceReader::read_into(Dataset& batch) {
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
      case TraceEntry::Kind::problem:
        batch.warnings.push_back(
            {.message = fmt::format("process {} could not be traced: {}", entry.process, text)});
        [[fallthrough]];
      case TraceEntry::Kind::end: has_ended_in_order_ = true; break;
      default: add_dispatch(entry, text, batch.dispatches);
    }
  }
  buffer_.erase(0, buffer_.size() - rest.size());
}

void TraceReader::add_dispatch(const TraceEntry& entry, std::string_view text, DispatchTable& table) {
  if (entry.name == names_.size()) names_.emplace_back(text);
  if (entry.begin_ns <= 0 || entry.end_ns < entry.begin_ns || entry.end_ns > max_time) {
    ++lost_count_;
    return;
  }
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
  const std::string process = is_first_process_ ? "" : fmt::format("process {} ", entry.process);
  table.push_back(to_dispatch(record, fmt::format("{}GPU {}", process, entry.device),
                              fmt::format("stream {}", entry.stream), table));
}

}  // namespace ks
