#include "engine/jobs/sweep/sweep.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.h"
#include "engine/model/margin.h"

namespace ks {
namespace {

/// A verdict is worth waiting for. A CPU shared with a desktop seldom gets quiet enough to be.
double default_max_time_s(const RunRequest& request) {
  return (request.is_comparison() ? 1.5 : 0.2) / (request.backend == "host" ? 2 : 1);
}

Dataset opening_batch(const RunRequest& request) {
  Dataset batch{"kscope"};
  batch.run_request = encode(request);
  batch.provenance = {{"KernelScope", KS_VERSION},
                      {"Started", fmt::format("{:%F %T} UTC", fmt::gmtime(std::time(nullptr)))},
                      {"Back end", request.backend},
                      {"Cache", request.hot ? "warm" : "flushed before each sample"},
                      {"Inputs", fmt::format("made afresh for each sample from seed {}", request.seed)}};
  if (request.is_comparison())
    batch.provenance.push_back({std::string(margin_fact), to_string(request.margin)});
  return batch;
}

}  // namespace

protocol::Open Sweep::admit(const protocol::Devices& offer, int device) {
  const std::scoped_lock lock(mutex_);
  if (request_.backend == "auto" && !offer.devices.empty()) {
    request_.backend = offer.devices.front().backend;
    if (request_.backend == "host")
      outbox_.notice("No GPU was found, so this runs on the CPU. `kernelscope doctor` says why.");
  }
  if (std::ranges::count(offer.devices, request_.backend, &protocol::DeviceEntry::backend) == 0) {
    throw Error(ErrorKind::unavailable, offer.problems.empty()
                                            ? fmt::format("there is no {} device", request_.backend)
                                            : join(offer.problems, "; "));
  }
  if (!board_) make_board();
  constexpr double refining_factor = 10;
  const double max_time_s = request_.max_time_s.value_or(default_max_time_s(request_));
  return {.backend = request_.backend,
          .device = device,
          .library = request_.library,
          .sides = sides_of(request_),
          .margin = request_.margin,
          .only_changed = request_.only_changed,
          .hot = request_.hot,
          .max_time_s = continuation_.replaced.empty() ? max_time_s : refining_factor * max_time_s,
          .timeout_s = request_.timeout_s,
          .seed = request_.seed};
}

void Sweep::make_board() {
  plan_ = make_plan(request_);
  for (protocol::Measure& task : plan_.tasks) {
    std::erase_if(task.candidates, [&](const protocol::Candidate& candidate) {
      const auto key = configuration_key(plan_.units[task.unit].name, candidate.side, candidate.axes);
      return continuation_.skipped.contains(key) ||
             (!continuation_.replaced.empty() && !continuation_.replaced.contains(key));
    });
  }
  std::erase_if(plan_.tasks, [](const protocol::Measure& task) { return task.candidates.empty(); });
  for (const std::string& text : plan_.notices) outbox_.notice(text);
  if (plan_.tasks.empty()) {
    outbox_.notice("Nothing is left to measure.");
  } else {
    outbox_.publish(opening_batch(request_));
  }
  progress_.total = plan_.measurement_count();
  board_ = std::make_unique<TaskBoard>(plan_.units.size(), plan_.tasks);
  outbox_.set_progress(progress_);
}

void Sweep::report(const protocol::Opened& opened) {
  outbox_.publish({.devices = {opened.device}, .provenance = opened.facts});
}

void Sweep::report(const protocol::Built& built) {
  outbox_.publish({.provenance = built.facts});
  for (const std::string& message : built.errors) outbox_.notice(message);
  const std::scoped_lock lock(mutex_);
  compile_s_ += built.compile_s;
  if (!built.is_identical || !identical_units_.insert(built.unit).second) return;
  for (const protocol::Measure& task : plan_.tasks) {
    if (task.unit == built.unit) outbox_.add_identical_configurations(task.candidates.size() / 2);
  }
  if (request_.ref == request_.cmp) return;
  outbox_.notice(
      fmt::format("{}: both sides have identical device code{}", unit_label(unit(built.unit)),
                  request_.only_changed ? "" : " (--only-changed skips it where the launches match too)"));
}

void Sweep::report(protocol::Measured measured) {
  Dataset& batch = measured.results;
  for (std::size_t i = 0; i < batch.measurements.size(); ++i) {
    const Measurement& result = batch.measurements[i];
    const auto earlier =
        continuation_.replaced.find(configuration_key(result.benchmark, result.side, result.axes));
    if (earlier != continuation_.replaced.end()) batch.replacements[i] = earlier->second;
  }
  const std::size_t count = batch.measurements.size();
  const bool has_failed =
      std::ranges::any_of(batch.measurements, [](const Measurement& m) { return !m.time_s; });
  if (has_failed && !batch.replacements.empty()) {
    outbox_.notice(batch.measurements.front().benchmark +
                   " could not be measured again, so its earlier results stay.");
  } else {
    outbox_.publish(std::move(batch));
  }

  const std::scoped_lock lock(mutex_);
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
      "{:.2f} s wall, {:.2f} s measuring, {:.2f} s tracing, {:.2f} s checking, {:.2f} s in compilers",
      wall_time_.seconds(), measure_s_, trace_s_, check_s_, compile_s_);
  outbox_.publish({.provenance = {{"Time taken", spent}}});
}

bool Sweep::is_finished() {
  const std::scoped_lock lock(mutex_);
  return board_ && board_->is_finished();
}

}  // namespace ks
