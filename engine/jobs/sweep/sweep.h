// The state that a sweep's runners share. Safe to use from several threads.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "engine/base/stopwatch.h"
#include "engine/jobs/outbox.h"
#include "engine/jobs/sweep/continuation.h"
#include "engine/jobs/sweep/counter_pass.h"
#include "engine/jobs/sweep/task_board.h"
#include "engine/plan/plan.h"

namespace ks {

/// choose_backend(), with a notice if it falls back to the CPU.
BackendKind settle_backend(const RunRequest& request, const std::vector<WorkloadSource>& workloads,
                           const protocol::Devices& offer, Outbox& outbox);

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

  /// Throws a compiler's message if this is an attempt of a watch.
  void report(const protocol::Compiled& compiled);
  /// Whether every unit so far is what it was in an earlier stage, so that measuring may not be needed.
  bool may_repeat();
  /// For StageRules::earlier_units.
  const std::multiset<std::string>& compiled_units() const { return compiled_units_; }
  /// What is left to do, for a sweep that plans again without guessing.
  Continuation remainder() const;
  /// Returns the ids that the results have in the file, or none if they were not kept.
  std::vector<MeasurementId> report(protocol::Measured measured);
  /// Once the sweep is finished.
  void read_counters(CounterPass& pass, const CounterPass::Counter& count);
  void set_activity(std::string activity);
  /// Records where the time went.
  void conclude();

  /// These three may be called at any time.
  void report(const protocol::Opened& opened);
  bool is_finished();
  void notice(std::string text) { outbox_.notice(std::move(text)); }

 private:
  void drop_unwanted_candidates();
  void note_unit(const protocol::Compiled& compiled);
  void announce_identical(const protocol::Compiled& compiled);
  std::size_t pending_after(std::size_t done) const;

  std::mutex mutex_;
  RunRequest request_;
  std::vector<WorkloadSource> workloads_;
  Continuation continuation_;
  std::vector<Build> builds_;
  Outbox& outbox_;
  Plan plan_;
  std::unique_ptr<TaskBoard> board_;
  std::set<std::uint32_t> identical_units_;
  std::set<std::uint32_t> noted_units_;
  std::multiset<std::string> compiled_units_;
  bool may_repeat_ = false;

  RunProgress progress_;
  const Stopwatch wall_time_;
  std::optional<double> first_result_s_;
  double compile_s_ = 0;
  double check_s_ = 0;
  double trace_s_ = 0;
  double measure_s_ = 0;
  double count_s_ = 0;
};

}  // namespace ks
