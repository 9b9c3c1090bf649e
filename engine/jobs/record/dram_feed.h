// The DRAM traffic of this machine's GPUs while a program is recorded. A runner samples it, so the program's
// own process does nothing for it.
#pragma once

#include <optional>

#include "engine/jobs/outbox.h"
#include "engine/jobs/runner_link.h"

namespace ks {

/// Where counters are refused or the runner is lost, it says so once and then gives nothing.
class DramFeed {
 public:
  /// Returns at once.
  DramFeed(const protocol::SampleDram& request, Outbox& outbox);

  /// Waits until the sampling has begun, or has failed.
  void await_start(const std::stop_token& stop);
  /// Adds what has come to the batch, and does not wait.
  void read_into(Dataset& batch);
  /// Waits until all up to now has come.
  void finish(Dataset& batch, const std::stop_token& stop);
  void give_up(const std::string& reason);
  bool is_running() const { return link_.has_value(); }
  std::size_t device_count() const { return device_count_; }

 private:
  /// Counts the replies.
  std::size_t receive(Dataset& batch, std::chrono::milliseconds patience);

  Outbox& outbox_;
  std::size_t device_count_;
  std::optional<RunnerLink> link_;
  Dataset early_;
};

}  // namespace ks
