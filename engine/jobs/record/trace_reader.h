// Turns the byte stream of one traced process into dispatches and host events.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/gpu/trace_stream.h"
#include "engine/model/dataset.h"

namespace ks {

class TraceReader {
 public:
  /// The lanes of the first process are named by stream alone.
  explicit TraceReader(bool is_first_process) : is_first_process_(is_first_process) {}

  /// Append to this.
  std::string& buffer() { return buffer_; }
  /// Adds the whole entries so far to the batch. Throws an Error if the stream is damaged.
  void read_into(Dataset& batch);

  /// Adds the calls and dispatches whose partner never came.
  void finish(Dataset& batch);

  /// Records that CUPTI dropped, or that came without timestamps.
  std::uint64_t lost_count() const { return lost_count_; }
  bool has_ended_in_order() const { return has_ended_in_order_; }
  bool has_renumbered_devices() const { return has_renumbered_devices_; }

 private:
  void take(const TraceEntry& entry, std::string_view text, Dataset& batch);
  void link_waiting(Dataset& batch, bool is_last);
  void add_dispatch(const TraceEntry& entry, HostEventId call, Dataset& batch);
  HostEventId add_call(const TraceEntry& entry, HostEvents& host);
  std::string prefix(const TraceEntry& entry) const;

  bool is_first_process_;
  std::string buffer_;
  std::vector<std::string> names_;
  /// A batch must hold both ends of a link, and either may come first. Both are by correlation id.
  std::map<std::uint64_t, TraceEntry> waiting_calls_;
  std::multimap<std::uint64_t, TraceEntry> waiting_dispatches_;
  std::size_t unlinked_count_ = 0;
  std::uint64_t lost_count_ = 0;
  bool has_ended_in_order_ = false;
  bool has_renumbered_devices_ = false;
};

}  // namespace ks
