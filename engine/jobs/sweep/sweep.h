// The state that a sweep's runners share. Safe to use from several threads.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "engine/base/stopwatch.h"
#include "engine/jobs/outbox.h"
#include "engine/jobs/sweep/task_board.h"
#include "engine/plan/plan.h"

namespace ks {

/// Narrows a sweep that continues a file. Keys are from configuration_key().
struct Continuation {
  /// Measured already.
  std::set<std::string> skipped;
  /// If not empty, only these are measured, and each takes the place of its earlier result.
  std::map<std::string, MeasurementId> replaced;
};

class Sweep {
 public:
  Sweep(RunRequest request, Continuation continuation, Outbox& outbox)
      : request_(std::move(request)), continuation_(std::move(continuation)), outbox_(outbox) {}

  /// The first runner to answer settles what "auto" means, and with it the plan. Throws if this runner
  /// lacks that back end. Everything below needs this call first.
  protocol::Open admit(const protocol::Devices& offer, int device);

  const protocol::Build& unit(std::uint32_t id) const { return plan_.units.at(id); }
  TaskBoard& board() { return *board_; }

  void report(const protocol::Opened& opened);
  void report(const protocol::Built& built);
  void report(protocol::Measured measured);
  void set_activity(std::string activity);
  /// Records where the time went.
  void conclude();

  /// These two may be called at any time.
  bool is_finished();
  void notice(std::string text) { outbox_.notice(std::move(text)); }

 private:
  void make_board();

  std::mutex mutex_;
  RunRequest request_;
  Continuation continuation_;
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
