// Where each device's time went: compute, exposed communication, copies and idle.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/analysis/host/idle_gap.h"

namespace ks {

/// A moment counts as compute if any compute kernel or graph runs, else as communication, else as memory
/// (copies and memsets), else as idle.
struct TimeParts {
  TimeSpan span;
  Nanoseconds compute_ns = 0;
  Nanoseconds communication_ns = 0;
  Nanoseconds memory_ns = 0;
  /// Communication that ran beside compute, and so counts as that.
  Nanoseconds hidden_communication_ns = 0;
  /// Of the idle time: before the next dispatch was launched, and after.
  Nanoseconds host_late_ns = 0;
  Nanoseconds queued_ns = 0;

  Nanoseconds idle_ns() const { return span.length() - compute_ns - communication_ns - memory_ns; }
  /// The share of all communication that compute hides. Empty if there is none.
  std::optional<double> overlap() const;
};

struct StepBreakdown {
  std::string name;
  TimeParts parts;
  std::size_t first_row = 0;
};

struct DeviceBreakdown {
  std::string name;
  /// From its own first begin to its own last end.
  TimeParts parts;
  /// Those that launched work on it. Each lasts until that work has ended.
  std::vector<StepBreakdown> steps;
  std::vector<IdleGap> longest_gaps;
  std::size_t first_row = 0;
};

/// The device that comes last to collectives.
struct Straggler {
  std::string device;
  std::size_t collectives = 0;
  std::size_t last_in = 0;
  /// How long each other device waited for it, on average.
  Nanoseconds wait_ns = 0;
};

struct Breakdown {
  std::vector<DeviceBreakdown> devices;
  std::optional<Straggler> straggler;
  /// The start of the trace.
  Nanoseconds zero = 0;
};

/// NCCL's, RCCL's and their like, by name.
bool is_communication_kernel(std::string_view name);

/// Whether the dispatches are single samples of benchmarks, between which idle time means nothing.
bool is_sweep(const Dataset& data);

/// Throws Cancelled.
Breakdown break_down(const Dataset& data, const std::stop_token& stop = {});

}  // namespace ks
