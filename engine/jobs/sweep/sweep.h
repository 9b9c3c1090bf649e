// The state that a sweep's runners share. Safe to use from several threads.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "engine/base/stopwatch.h"
#include "engine/jobs/outbox.h"
#include "engine/jobs/sweep/continuation.h"
#include "engine/jobs/sweep/task_board.h"
#include "engine/plan/plan.h"

namespace ks {

class Sweep {
 public:
  /// Reads the workloads' sources, once for all runners.
  Sweep(RunRequest request, Continuation continuation, Outbox& outbox);

  /// The first runner to answer settles the back end. Throws if this runner lacks it.
  protocol::Open admit(const protocol::Devices& offer, const std::string& via, int device);
  /// Throws if this runner's builds are not those of the run.
  void report(const protocol::Sealed& sealed);
  /// The first description settles the plan. Everything below needs this call first.
  void report(protocol::Described described);

  const protocol::Compile& unit(std::uint32_t id) const { return plan_.units.at(id); }
  TaskBoard& board() { return *board_; }

  void report(const protocol::Compiled& compiled);
  void report(protocol::Measured measured);
  void set_activity(std::string activity);
  /// Records where the time went.
  void conclude();

  /// These three may be called at any time.
  void report(const protocol::Opened& opened);
  bool is_finished();
  void notice(std::string text) { outbox_.notice(std::move(text)); }

 private:
  void drop_known_candidates();

  std::mutex mutex_;
  RunRequest request_;
  std::vector<WorkloadSource> workloads_;
  Continuation continuation_;
  std::vector<Build> builds_;
  Outbox& outbox_;
  Plan plan_;
  std::unique_ptr<TaskBoard> board_;
  std::set<std::uint32_t> identical_units_;

  RunProgress progress_;
  const Stopwatch wall_time_;
  std::optional<double> first_result_s_;
  double compile_s_ = 0;
  double check_s_ = 0;
  double trace_s_ = 0;
  double measure_s_ = 0;
};

}  // namespace ks
