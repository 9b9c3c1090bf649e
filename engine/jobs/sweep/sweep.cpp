#include "engine/jobs/sweep/sweep.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "engine/base/digest.h"
#include "engine/base/text.h"
#include "engine/compile/shipped_files.h"
#include "engine/jobs/sweep/opening_batch.h"
#include "engine/model/seal.h"
#include "engine/plan/chosen_workloads.h"

namespace ks {

BackendKind settle_backend(const RunRequest& request, const std::vector<WorkloadSource>& workloads,
                           const protocol::Devices& offer, Outbox& outbox) {
  const BackendKind backend = choose_backend(request, workloads, offer);
  if (!request.backend && offer.devices.front().backend == BackendKind::host)
    outbox.notice("No GPU was found, so this runs on the CPU. `kernelscope doctor` says why.");
  return backend;
}

Sweep::Sweep(RunRequest request, Continuation continuation, Outbox& outbox)
    : request_(std::move(request)),
      workloads_(find_workloads(request_)),
      continuation_(std::move(continuation)),
      builds_(continuation_.sealed),
      outbox_(outbox) {}

protocol::Open Sweep::admit(const protocol::Devices& offer, const std::string& via, int device) {
  const std::scoped_lock lock(mutex_);
  request_.backend = settle_backend(request_, workloads_, offer, outbox_);
  protocol::Open open = runner_settings(request_, workloads_);
  open.device = device;
  open.place = via;
  open.folder = request_.folder;
  open.sealed = builds_;
  open.guesses_axes = continuation_.guesses_axes;
  if (const auto& stage = continuation_.stage) {
    open.is_race = stage->kind == StageKind::race;
    open.baseline = open.builds.at(stage->has_lender ? 1 : 0).label;
    open.comparisons -= stage->has_lender ? 1 : 0;
    // Nobody asks why of the others.
    open.uses_counters &= stage->kind == StageKind::attempt || stage->kind == StageKind::confirmation;
  }
  if (!via.empty()) pack_project_files(open);
  open.max_time_s *= continuation_.time_factor();
  return open;
}

void Sweep::report(const protocol::Sealed& sealed) {
  const std::scoped_lock lock(mutex_);
  Dataset batch{.builds = builds_};
  for (const Build& seen : sealed.builds) {
    const auto known = std::ranges::find(batch.builds, seen.label, &Build::label);
    Build& build = known != batch.builds.end() ? *known : batch.builds.emplace_back(seen);
    extend_seal(build, seen);
    if (!build.label.empty() && !continuation_.stage)
      batch.provenance.push_back({display_label(build.label), build.name});
  }
  if (batch.builds == builds_) return;
  builds_ = batch.builds;
  // The record of an attempt names the files that it read, and not their copies.
  std::erase_if(batch.builds, [&](const Build& build) {
    const auto spec = std::ranges::find(request_.builds, build.label, &BuildSpec::label);
    return build.label == lender_label || (spec != request_.builds.end() && !spec->snapshot.empty());
  });
  outbox_.publish(std::move(batch));
}

void Sweep::report(protocol::Described described) {
  const std::scoped_lock lock(mutex_);
  if (board_) return;
  plan_ = make_plan(request_, std::move(described.workloads));
  drop_unwanted_candidates();
  progress_.total = plan_.measurement_count();
  if (progress_.total < continuation_.pending.value_or(0)) {
    throw Error(ErrorKind::bad_input,
                "the workloads' axes have changed since this run began, so it cannot go on. Start a new run");
  }
  for (const std::string& text : plan_.notices) outbox_.notice(text);
  const auto& stage = continuation_.stage;
  if (plan_.tasks.empty() && !stage) outbox_.notice("Nothing is left to measure.");
  Dataset batch = plan_.tasks.empty() || stage ? Dataset() : opening_batch(request_);
  if (continuation_.replaced.empty()) batch.pending = pending_after(0);
  may_repeat_ = stage && stage->earlier_units.size() == plan_.units.size();
  outbox_.publish(std::move(batch));
  board_ = std::make_unique<TaskBoard>(plan_.units.size(), plan_.tasks);
  outbox_.set_progress(progress_);
}

void Sweep::drop_unwanted_candidates() {
  const StageRules stage = continuation_.stage.value_or(StageRules());
  for (protocol::Measure& task : plan_.tasks) {
    const std::string& benchmark = plan_.units[task.unit].workload;
    std::erase_if(task.candidates, [&](const protocol::Candidate& candidate) {
      return !continuation_.wants(configuration_key(benchmark, candidate.build, candidate.axes)) ||
             candidate.build == lender_label ||
             (!stage.rows.empty() && !stage.rows.contains(row_key(benchmark, candidate.axes)));
    });
  }
  std::erase_if(plan_.tasks, [](const protocol::Measure& task) { return task.candidates.empty(); });
  if (stage.priorities.empty()) return;
  std::ranges::stable_sort(plan_.tasks, std::greater(), [&](const protocol::Measure& task) {
    double highest = 0;
    for (const protocol::Candidate& candidate : task.candidates) {
      const auto found = stage.priorities.find(row_key(plan_.units[task.unit].workload, candidate.axes));
      if (found != stage.priorities.end()) highest = std::max(highest, found->second);
    }
    return highest;
  });
}

std::size_t Sweep::pending_after(std::size_t done) const {
  // Nobody knows yet how many more it will take.
  const bool goes_on = continuation_.stage && continuation_.stage->has_sequel();
  return std::max<std::size_t>(progress_.total - done, goes_on ? 1 : 0);
}

void Sweep::report(const protocol::Opened& opened) {
  outbox_.publish({.devices = {opened.device}, .provenance = opened.facts});
  if (!opened.why_no_counters.empty()) outbox_.report_no_counters(opened.why_no_counters);
}

void Sweep::report(const protocol::Compiled& compiled) {
  outbox_.publish({.provenance = compiled.facts});
  if (!compiled.errors.empty() && continuation_.stage && continuation_.stage->kind == StageKind::attempt)
    throw Error(ErrorKind::failed, compiled.errors.back());
  for (const std::string& message : compiled.errors) outbox_.notice(message);
  const std::scoped_lock lock(mutex_);
  compile_s_ += compiled.compile_s;
  continuation_.stage ? note_unit(compiled) : announce_identical(compiled);
}

void Sweep::note_unit(const protocol::Compiled& compiled) {
  if (!noted_units_.insert(compiled.unit).second) return;
  std::set<std::string> rows;
  for (const protocol::Measure& task : plan_.tasks) {
    for (const protocol::Candidate& candidate : task.candidates) {
      if (task.unit == compiled.unit) rows.insert(row_key(unit(task.unit).workload, candidate.axes));
    }
  }
  const std::string signature = digest_of(compiled.modules + join({rows.begin(), rows.end()}, "\n"));
  compiled_units_.insert(signature);
  may_repeat_ = may_repeat_ && !compiled.modules.empty() && continuation_.stage &&
                continuation_.stage->earlier_units.contains(signature);
}

bool Sweep::may_repeat() {
  const std::scoped_lock lock(mutex_);
  return may_repeat_;
}

Continuation Sweep::remainder() const {
  Continuation rest = continuation_;
  rest.sealed = builds_;
  rest.guesses_axes = false;
  return rest;
}

void Sweep::announce_identical(const protocol::Compiled& compiled) {
  if (!compiled.is_identical || !identical_units_.insert(compiled.unit).second) return;
  for (const protocol::Measure& task : plan_.tasks) {
    if (task.unit == compiled.unit)
      outbox_.add_identical_configurations(task.candidates.size() / request_.builds.size());
  }
  if (request_.is_a_against_a()) return;
  outbox_.notice(
      fmt::format("{}: both sides have identical device code{}", unit_label(unit(compiled.unit)),
                  request_.only_changed ? "" : " (--only-changed skips it where the launches match too)"));
}

std::vector<MeasurementId> Sweep::report(protocol::Measured measured) {
  Dataset& batch = measured.results;
  // Batches must reach the file in the order of their counts.
  const std::scoped_lock lock(mutex_);
  const std::size_t count = batch.measurements.size();
  for (std::size_t i = 0; i < count; ++i) {
    Measurement& result = batch.measurements[i];
    if (continuation_.stage) result.stage = continuation_.stage->id;
    const std::string key = configuration_key(result.benchmark, result.build, result.axes);
    continuation_.skipped.insert(key);
    if (const auto earlier = continuation_.replaced.find(key); earlier != continuation_.replaced.end())
      batch.replacements[i] = earlier->second;
  }
  if (continuation_.replaced.empty()) batch.pending = pending_after(progress_.done + count);
  const bool has_failed =
      std::ranges::any_of(batch.measurements, [](const Measurement& m) { return !m.time_s; });
  std::vector<MeasurementId> ids;
  if (has_failed && !batch.replacements.empty()) {
    outbox_.notice(batch.measurements.front().benchmark +
                   " could not be measured again, so its earlier results stay.");
  } else {
    ids = outbox_.publish(std::move(batch));
  }
  check_s_ += measured.check_s;
  trace_s_ += measured.trace_s;
  measure_s_ += measured.measure_s;
  progress_.done += count;
  // The wait for the first compile says nothing about the pace after it.
  if (!first_result_s_) first_result_s_ = wall_time_.seconds() - measured.check_s - measured.measure_s;
  progress_.seconds_left = (wall_time_.seconds() - *first_result_s_) *
                           static_cast<double>(progress_.total - progress_.done) /
                           static_cast<double>(progress_.done);
  outbox_.set_progress(progress_);
  return ids;
}

void Sweep::read_counters(CounterPass& pass, const CounterPass::Counter& count) {
  constexpr double affordable_share = 0.12;
  const Stopwatch stopwatch;
  const double budget_s = request_.counters == CounterUse::all ? std::numeric_limits<double>::infinity()
                                                               : affordable_share * wall_time_.seconds();
  set_activity("Reading counters");
  const auto problem = pass.run(
      count, [&](auto metrics) { outbox_.publish({.later_kernel_metrics = std::move(metrics)}); }, budget_s);
  if (problem) outbox_.notice("The counters of the rows that differ could not be read: " + *problem);
  const std::scoped_lock lock(mutex_);
  count_s_ += stopwatch.seconds();
}

void Sweep::set_activity(std::string activity) {
  const std::scoped_lock lock(mutex_);
  progress_.activity = std::move(activity);
  outbox_.set_progress(progress_);
}

void Sweep::conclude() {
  const std::scoped_lock lock(mutex_);
  if (progress_.done == 0) return;
  const std::string spent = fmt::format(
      "{:.2f} s wall, {:.2f} s measuring, {:.2f} s tracing, {:.2f} s checking, {:.2f} s in compilers{}",
      wall_time_.seconds(), measure_s_, trace_s_, check_s_, compile_s_,
      count_s_ < 0.005 ? "" : fmt::format(", {:.2f} s reading counters", count_s_));
  outbox_.publish({.provenance = {{"Time taken", spent}}});
}

bool Sweep::is_finished() {
  const std::scoped_lock lock(mutex_);
  return board_ && (board_->is_finished() || (may_repeat_ && noted_units_.size() == plan_.units.size()));
}

}  // namespace ks
