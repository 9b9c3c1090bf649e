// What a trace reader gives: one file's dispatches, and what is needed to place them among other files'.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>

#include "engine/import/limits.h"
#include "engine/model/dataset.h"

namespace ks {

/// What a file's times are counted from.
enum class TraceClock : std::uint8_t {
  session,  ///< The start of its own recording.
  machine,  ///< The boot of the machine, so files from one machine agree.
  wall,     ///< The Unix epoch.
};

/// Both ends are included.
struct TimeWindow {
  Nanoseconds from = -max_time;
  Nanoseconds to = max_time;

  bool empty() const { return from > to; }
  bool overlaps(Nanoseconds begin, Nanoseconds end) const { return !empty() && end >= from && begin <= to; }
  void cover(Nanoseconds begin, Nanoseconds end) {
    from = std::min(from, begin);
    to = std::max(to, end);
  }
};

inline constexpr TimeWindow empty_window{max_time, -max_time};

/// A host call that put work on a GPU.
struct LaunchCall {
  std::uint64_t correlation = 0;
  /// Among the host events of its file.
  HostEventId event = HostEventId::none;
  /// Among the launches of its file, where the call and not the kernel gives the grid.
  LaunchId launch = LaunchId::none;
};

/// A launch call may come later in the file than its kernel, or in another file. Until all are read,
/// Dispatch::queued holds the call's id, in the values below -max_time that no time can take.
constexpr Nanoseconds queued_by_call(std::uint64_t correlation) {
  return unknown_time + 1 + static_cast<Nanoseconds>(correlation % max_time);
}
constexpr bool awaits_call(Nanoseconds queued) {
  return queued != unknown_time && queued < -max_time;
}

struct Trace {
  Dataset data;
  /// A deque, as growing a vector would need its memory twice over.
  std::deque<LaunchCall> calls;
  bool awaits_calls = false;
  /// From a .kscope file, whose `data.format` is that of its source.
  bool saved = false;

  TraceClock clock = TraceClock::session;
  /// Added to the times in `data` and `span`, this gives times on `clock`.
  Nanoseconds clock_offset = 0;
  std::optional<std::int64_t> rank;

  /// Of the whole file, whatever window was kept.
  TimeWindow span = empty_window;
  std::size_t kernel_count = 0;
  std::uint64_t kernel_sum_ns = 0;
  /// Equal for files that give their kernels the same times, in any order.
  std::uint64_t kernel_times_hash = 0;
  /// It lists hardware counters, perhaps for only some of its process's kernels.
  bool has_counters = false;
  /// How to record kernels with this file's producer. Shown if no file of the same process has any.
  std::string advice;

  /// Adds a row to the totals.
  void count(const Dispatch& row, Activity activity) {
    span.cover(row.begin, row.end);
    if (activity != Activity::kernel) return;
    ++kernel_count;
    kernel_sum_ns += static_cast<std::uint64_t>(row.duration());
    kernel_times_hash +=
        (static_cast<std::uint64_t>(row.begin) * 0x9E3779B97F4A7C15ULL) ^ static_cast<std::uint64_t>(row.end);
  }
};

struct TraceOptions {
  /// In the file's own times.
  TimeWindow window;
  std::optional<double> time_unit_s;
  /// The piece of text that one core parses at a time. It should fit that core's cache.
  std::size_t chunk_bytes = std::size_t{512} << 10U;
  std::size_t most_host_events = limits::host_events;
};

}  // namespace ks
