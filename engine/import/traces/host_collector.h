// Gathers a file's runtime calls and operators in bounded memory, and nests them.
#pragma once

#include <deque>
#include <fstream>
#include <optional>

#include "engine/base/files.h"
#include "engine/import/traces/trace.h"
#include "engine/import/warning_log.h"

namespace ks {

/// Launch calls are always kept, and so is all else up to `most_others`. Past that, a temporary file holds
/// the others until every launch is known, since PyTorch lists all operators before the first call.
class HostCollector {
 public:
  explicit HostCollector(std::size_t most_others) : most_others_(most_others) {}

  void add(const HostEvent& event);
  void add_launch(HostEvent event, LaunchCall call);
  std::size_t launch_count() const { return calls_.size(); }

  /// Fills the trace's host events and calls. It must have the names and lanes that the events refer to.
  void finish(Trace& trace, WarningLog& log);

 private:
  void spill();
  template <class Visit>
  bool for_each_spilled(Visit visit);

  std::size_t most_others_;
  /// Until finish(), the `parent` of each is its position in calls_.
  std::deque<HostEvent> launches_;
  std::deque<LaunchCall> calls_;
  std::vector<HostEvent> others_;
  std::size_t other_count_ = 0;
  std::optional<TemporaryFolder> spill_folder_;
  std::fstream spill_;
};

}  // namespace ks
