#include "engine/jobs/stages/staged_run.h"

#include <algorithm>

#include "engine/jobs/sweep/opening_batch.h"
#include "engine/jobs/sweep/sweep.h"
#include "engine/plan/chosen_workloads.h"

namespace ks {

StagedRun::StagedRun(RunRequest request, Dataset earlier, Outbox& outbox, const std::stop_token& stop)
    : request_(std::move(request)), outbox_(outbox) {
  const bool is_new = earlier.run_request.empty();
  outbox_.remember(std::move(earlier));
  outbox_.set_progress({.activity = "Starting the runner"});
  start_runner(stop);
  compile_jobs_ = ready_->offer.compile_jobs;
  request_.backend = settle_backend(request_, find_workloads(request_), ready_->offer, outbox_);
  if (is_new) outbox_.publish(opening_batch(request_));
}

void StagedRun::start_runner(const std::stop_token& stop) {
  const std::string via = request_.via.empty() ? "" : request_.via.front();
  try {
    ready_ = std::make_unique<ReadyRunner>(via, request_.timeout_s, request_.backend, stop);
  } catch (const LinkLost& lost) {
    if (stop.stop_requested()) throw Cancelled();
    throw Error(ErrorKind::unavailable, runner_lost_text(via, lost));
  }
}

void StagedRun::keep_runner_ready(const std::stop_token& stop) {
  if (!ready_) start_runner(stop);
  try {
    ready_->link.receive();
  } catch (const LinkLost&) {
    ready_.reset();
  }
}

SweepEnding StagedRun::measure(StagePlan plan, const std::stop_token& stop) {
  const Dataset so_far = results();
  const StageId id = plan.resumes.value_or(static_cast<StageId>(so_far.stages.size()));
  Stage stage{plan.rules.kind};
  for (const BuildSpec& build : plan.builds) stage.builds.push_back(build.label);

  RunRequest request = request_;
  request.builds = plan.builds;
  request.margin = plan.margin.value_or(request.margin);
  plan.rules.id = id;
  plan.rules.has_lender = plan.lender && plan.lender->label != stage.builds.front();
  if (plan.lender && plan.rules.has_lender) {
    // It may be one of those that are measured too.
    plan.lender->label = lender_label;
    request.builds.insert(request.builds.begin(), *plan.lender);
  }
  Continuation continuation{.sealed = plan.records, .stage = plan.rules, .guesses_axes = !plan.resumes};
  for (const Measurement& result : so_far.measurements) {
    if (result.stage == id)
      continuation.skipped.insert(configuration_key(result.benchmark, result.build, result.axes));
  }
  // Until it has its plan, a stage owes one measurement at least. The first leaves an earlier file alone till
  // then.
  Dataset opening{.stages = {{id, stage}}};
  std::ranges::copy_if(plan.records, std::back_inserter(opening.builds),
                       [&](const Build& record) { return so_far.find_build(record.label) == nullptr; });
  if (id != StageId::first) opening.pending = 1;
  outbox_.publish(std::move(opening));

  SweepEnding ending;
  try {
    ending = drive_runners(request, std::move(continuation), outbox_, stop, std::move(ready_));
  } catch (const Error& error) {
    stage.failure = error.what();
    outbox_.publish({.stages = {{id, stage}}});
    throw;
  }
  if (!ending.is_finished) throw Cancelled();
  stage.is_finished = true;
  if (ending.is_repeat) stage.repeats = plan.may_repeat;
  outbox_.publish({.pending = plan.rules.has_sequel() ? 1 : 0, .stages = {{id, stage}}});
  return ending;
}

}  // namespace ks
