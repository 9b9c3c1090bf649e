// Runs a configuration once, untimed and with its own memory, to learn how it can be measured.
#pragma once

#include "engine/gpu/backend.h"
#include "engine/runner/nvbench/benchmark_call.h"

namespace ks {

struct Trial {
  CallReport report;
  std::vector<LastingAllocation> buffers;
  std::uint64_t peak_bytes = 0;
  bool synchronizes = false;
  /// Why events on the runner's stream may miss some of its work. Empty if they cannot.
  std::string why_unenclosed;
  /// Why restoring `buffers` would not restore its input. Empty if it would.
  std::string why_unrestorable;
};

/// Throws NoTime if it cannot be measured.
Trial run_trial(const CallTarget& target, Backend& backend);

}  // namespace ks
