// Keeps one runner busy with a sweep's tasks, and starts it again when it dies.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <stop_token>
#include <string>

#include "engine/jobs/runner_link.h"
#include "engine/jobs/sweep/sweep.h"

namespace ks {

struct RunnerPlace {
  std::string via;
  int device = 0;
  /// Tells this runner from the sweep's others. Empty if it is the only one.
  std::string label;
};

class RunnerDriver {
 public:
  /// Without a `ready` runner, it starts one.
  RunnerDriver(Sweep& sweep, RunnerPlace place, const RunRequest& request, std::unique_ptr<ReadyRunner> ready)
      : sweep_(sweep),
        place_(std::move(place)),
        backend_(request.backend),
        timeout_s_(request.timeout_s),
        ready_(std::move(ready)) {}

  /// Returns when the sweep is finished or stopped. Throws an Error if this runner cannot go on, having
  /// left its tasks to the others, or protocol::WrongGuess.
  void run(const std::stop_token& stop);

 private:
  /// What is known about the present runner process.
  struct Connection {
    bool is_admitted = false;
    /// The runner has described the workloads, so the sweep has its plan.
    bool has_plan = false;
    std::optional<std::string> device_name;
    std::set<std::uint32_t> claimed;
    std::set<std::uint32_t> compiled;
    std::optional<Task> task;
    std::optional<std::uint32_t> running;
    std::optional<std::string> fault;
    /// What it was opened with, if it may read counters.
    std::optional<protocol::Open> counting;
    CounterPass counters;
  };

  void drive_runner(const std::stop_token& stop);
  void read_counters(RunnerLink& link, const std::stop_token& stop);
  void start_task(RunnerLink& link);
  void start_compiles(RunnerLink& link, std::size_t compile_jobs);
  void handle(protocol::Reply reply, RunnerLink& link);
  void accept(protocol::Measured measured, RunnerLink& link);
  /// Marks the candidates that are to blame as crashed, and puts the others back.
  void blame(const std::string& reason);
  void give_work_back();

  Sweep& sweep_;
  RunnerPlace place_;
  std::optional<BackendKind> backend_;
  double timeout_s_;
  std::unique_ptr<ReadyRunner> ready_;
  Connection connection_;
  /// Deaths since this runner last finished a task.
  int idle_deaths_ = 0;
};

}  // namespace ks
