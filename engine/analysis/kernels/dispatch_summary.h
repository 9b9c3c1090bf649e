// The totals of a trace, as `info` prints them.
#pragma once

#include <optional>

#include "engine/model/dispatch_table.h"

namespace ks {

/// Counts kernel executions only: no copies, memsets or ranges.
struct DispatchSummary {
  std::size_t count = 0;
  std::size_t kernels = 0;  ///< Distinct names.
  Nanoseconds sum_ns = 0;
  Nanoseconds span_ns = 0;  ///< Last end minus first begin.
  std::optional<Nanoseconds> median_launch_latency_ns;
};

/// Empty when no kernel ran.
std::optional<DispatchSummary> summarize_dispatches(const DispatchTable& table);

}  // namespace ks
