// Why a device was idle: the host was late, or the next dispatch was queued and waiting.
#pragma once

#include <span>
#include <string>

#include "engine/analysis/timeline/time_span.h"
#include "engine/model/dataset.h"

namespace ks {

enum class GapCause : std::uint8_t {
  unknown,  ///< The trace does not say when the next dispatch was launched.
  host_late,
  queued,
};

/// "unknown", "host_late" or "queued".
std::string_view to_string(GapCause cause);

struct IdleGap {
  /// `next` is the row of the dispatch that ends the gap.
  IdleGap(const DispatchTable& table, TimeSpan idle, std::size_t next);

  TimeSpan span;
  std::size_t next_row = 0;
  /// Whichever takes the larger part of the gap.
  GapCause cause = GapCause::unknown;
  /// The part before the launch.
  Nanoseconds late_ns = 0;

  /// These two are set by find_host_work(): the innermost call, operator or range that fills at least half of
  /// the late part, and how much of it.
  std::string host_work;
  Nanoseconds host_work_ns = 0;
};

/// Looks on the thread of each gap's next launch, and then on the others of its process. It reads all host
/// events, so give it a few gaps, and all at once.
void find_host_work(const Dataset& data, std::span<IdleGap> gaps);

/// "the host was late: it spent 55.0 ms in aten::item before it launched gemm".
std::string describe_cause(const DispatchTable& table, const IdleGap& gap);

}  // namespace ks
