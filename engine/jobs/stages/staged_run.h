// A run that measures in stages, each a sweep of its own into the same file.
#pragma once

#include <memory>
#include <stop_token>

#include "engine/jobs/sweep/drive_runners.h"

namespace ks {

struct StagePlan {
  /// The baseline first.
  std::vector<BuildSpec> builds;
  /// What they are held to, and what their records are to say.
  std::vector<Build> records;
  /// A build that has compiled before, and lends what these can share with it. It is not measured for that.
  std::optional<BuildSpec> lender;
  StageRules rules;
  /// In place of the run's.
  std::optional<Margin> margin;
  /// The stage whose units are in the rules.
  std::optional<StageId> may_repeat;
  /// Finishes this stage in place of beginning another.
  std::optional<StageId> resumes;
};

class StagedRun {
 public:
  /// `earlier` is what the file holds, if it is being resumed. Starts a runner, and settles the back end.
  StagedRun(RunRequest request, Dataset earlier, Outbox& outbox, const std::stop_token& stop);

  const RunRequest& request() const { return request_; }
  Outbox& outbox() { return outbox_; }
  Dataset results() { return outbox_.recall(); }
  std::size_t compile_jobs() const { return compile_jobs_; }

  /// Records the stage and measures it. Throws Cancelled or an Error unless it is finished, having recorded
  /// that.
  SweepEnding measure(StagePlan plan, const std::stop_token& stop);
  /// Waits for a moment, and sees to it that the next stage finds its runner started.
  void keep_runner_ready(const std::stop_token& stop);

 private:
  void start_runner(const std::stop_token& stop);

  RunRequest request_;
  Outbox& outbox_;
  std::unique_ptr<ReadyRunner> ready_;
  std::size_t compile_jobs_ = 1;
};

}  // namespace ks
