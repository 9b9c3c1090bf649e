#include "engine/jobs/sweep/runner_driver.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace ks {
namespace {

/// Runners with the same kind of GPU must not share a lane.
void label_lanes(const std::string& label, DispatchTable& table) {
  const auto lanes = std::exchange(table.lanes, {});
  for (Lane lane : lanes.values()) {
    lane.queue = fmt::format("{}, {}", label, lane.queue);
    table.lanes.intern(lane);
  }
}

bool answers(const protocol::Measured& reply, const protocol::Measure& request) {
  const auto is_of = [](const Measurement& result, const protocol::Candidate& candidate) {
    return result.build == candidate.build && result.axes == candidate.axes;
  };
  return reply.task == request.task &&
         std::ranges::equal(reply.results.measurements, request.candidates, is_of);
}

}  // namespace

void RunnerDriver::run(const std::stop_token& stop) {
  while (!stop.stop_requested() && !sweep_.is_finished()) {
    try {
      drive_runner(stop);
      if (connection_.fault && connection_.task) blame(*connection_.fault);
    } catch (const LinkLost& lost) {
      // Ctrl-C reaches ssh too.
      if (stop.stop_requested()) return;
      const std::string reason = runner_lost_text(place_.via, lost);
      // The first loss may be no fault of the task's, so it gets a second chance.
      if (connection_.task && lost.cause() == LinkLost::Cause::death && ++connection_.task->losses > 1)
        blame(reason);
      if (!connection_.is_admitted || ++idle_deaths_ > 3) {
        give_work_back();
        throw Error(ErrorKind::unavailable, reason);
      }
      sweep_.notice(reason + "; starting it again");
    } catch (const Cancelled&) {
      return;
    } catch (...) {
      give_work_back();
      throw;
    }
    give_work_back();
  }
}

void RunnerDriver::drive_runner(const std::stop_token& stop) {
  const auto runner =
      ready_ ? std::move(ready_) : std::make_unique<ReadyRunner>(place_.via, timeout_s_, backend_, stop);
  auto& [link, offer] = *runner;
  const protocol::Open open = sweep_.admit(offer, place_.via, place_.device);
  backend_ = open.backend;
  connection_.is_admitted = true;
  if (open.uses_counters) connection_.counting = open;
  link.send(open);
  while (!stop.stop_requested() && !sweep_.is_finished() && !connection_.fault) {
    if (connection_.has_plan) {
      start_task(link);
      start_compiles(link, offer.compile_jobs);
    }
    if (auto reply = link.receive()) handle(std::move(*reply), link);
    if (std::string printed = link.take_printed(); !printed.empty()) sweep_.notice(std::move(printed));
  }
  if (connection_.counting && !connection_.fault && !stop.stop_requested()) read_counters(link, stop);
}

/// The results are complete, so nothing that goes wrong here may cost one.
void RunnerDriver::read_counters(RunnerLink& link, const std::stop_token& stop) {
  sweep_.read_counters(connection_.counters, [&](const protocol::Count& request) -> protocol::Counted {
    link.send(request);
    try {
      while (!stop.stop_requested()) {
        auto reply = link.receive();
        if (!reply) continue;
        if (auto* counted = std::get_if<protocol::Counted>(&*reply)) return std::move(*counted);
        if (const auto* fault = std::get_if<protocol::Fault>(&*reply)) return {{}, fault->message};
      }
    } catch (const LinkLost& lost) {
      return {{}, runner_lost_text(place_.via, lost)};
    } catch (const Error& error) {
      return {{}, error.what()};
    }
    throw Cancelled();
  });
}

void RunnerDriver::start_task(RunnerLink& link) {
  if (!connection_.device_name || connection_.task || sweep_.may_repeat()) return;
  connection_.task = sweep_.board().take_task(connection_.compiled);
  connection_.running.reset();
  if (!connection_.task) return;
  const protocol::Measure& request = connection_.task->request;
  link.send(request);
  sweep_.set_activity(fmt::format("Measuring {} {}", sweep_.unit(request.unit).workload,
                                  request.candidates.front().axes.label()));
}

void RunnerDriver::start_compiles(RunnerLink& link, std::size_t compile_jobs) {
  TaskBoard& board = sweep_.board();
  // Compiling far ahead of measuring would only keep units from the other runners.
  while (connection_.claimed.size() - connection_.compiled.size() < compile_jobs &&
         (board.count_open(connection_.claimed) <= 2 * compile_jobs || sweep_.may_repeat())) {
    const auto unit = board.claim_unit(connection_.claimed,
                                       !connection_.task && board.count_open(connection_.claimed) == 0);
    if (!unit) break;
    connection_.claimed.insert(*unit);
    link.send(sweep_.unit(*unit));
  }
  const auto compiling = std::ranges::find_if(
      connection_.claimed, [&](auto unit) { return !connection_.compiled.contains(unit); });
  if (!connection_.task && compiling != connection_.claimed.end()) {
    sweep_.set_activity("Compiling " + unit_label(sweep_.unit(*compiling)));
  }
}

void RunnerDriver::handle(protocol::Reply reply, RunnerLink& link) {
  if (const auto* sealed = std::get_if<protocol::Sealed>(&reply)) {
    sweep_.report(*sealed);
  } else if (auto* described = std::get_if<protocol::Described>(&reply)) {
    sweep_.report(std::move(*described));
    connection_.has_plan = true;
  } else if (const auto* opened = std::get_if<protocol::Opened>(&reply)) {
    connection_.device_name = opened->device.name;
    if (!opened->why_no_counters.empty()) connection_.counting.reset();
    sweep_.report(*opened);
  } else if (const auto* compiled = std::get_if<protocol::Compiled>(&reply)) {
    if (!connection_.claimed.contains(compiled->unit))
      throw LinkLost("compiled something that it was not asked for");
    connection_.compiled.insert(compiled->unit);
    sweep_.report(*compiled);
  } else if (const auto* running = std::get_if<protocol::Running>(&reply)) {
    connection_.running = running->candidate;
  } else if (auto* measured = std::get_if<protocol::Measured>(&reply)) {
    accept(std::move(*measured), link);
  } else if (const auto* guess = std::get_if<protocol::WrongGuess>(&reply)) {
    throw protocol::WrongGuess(*guess);
  } else if (const auto* fault = std::get_if<protocol::Fault>(&reply)) {
    if (!connection_.task) throw LinkLost("faulted while it had no task: " + fault->message);
    connection_.fault = fault->message;
  }
}

void RunnerDriver::accept(protocol::Measured measured, RunnerLink& link) {
  if (!connection_.task || !answers(measured, connection_.task->request)) {
    throw LinkLost("measured something that it was not asked for");
  }
  Task finished = std::move(*connection_.task);
  connection_.task.reset();
  idle_deaths_ = 0;
  // The device need not wait for the disk.
  start_task(link);
  if (!place_.label.empty()) {
    label_lanes(place_.label, measured.results.dispatches);
    // Runners with the same kind of GPU would share a track.
    measured.results.tracks.clear();
  }
  try {
    const auto ids = sweep_.report(measured);
    if (connection_.counting)
      connection_.counters.consider(finished.request, measured.results, ids, *connection_.counting);
  } catch (...) {
    // Otherwise the other runners would wait for it for ever.
    sweep_.board().put_back(std::move(finished));
    throw;
  }
  sweep_.board().finish_task();
}

void RunnerDriver::blame(const std::string& reason) {
  if (!connection_.task) return;
  protocol::Measure& request = connection_.task->request;
  auto& candidates = request.candidates;
  const bool is_one = connection_.running && *connection_.running < candidates.size();
  const auto first = candidates.begin() + (is_one ? *connection_.running : 0);
  const auto last = is_one ? first + 1 : candidates.end();

  protocol::Measured lost;
  for (const protocol::Candidate& candidate : std::span(first, last)) {
    lost.results.measurements.push_back({sweep_.unit(request.unit).workload,
                                         connection_.device_name.value_or(""), backend_, candidate.build,
                                         candidate.axes, Outcome::crashed, reason});
  }
  sweep_.report(std::move(lost));
  candidates.erase(first, last);
  connection_.task->losses = 0;
  idle_deaths_ = 0;
  if (!candidates.empty()) return;
  connection_.task.reset();
  sweep_.board().finish_task();
}

void RunnerDriver::give_work_back() {
  Connection ended = std::exchange(connection_, {});
  if (ended.task) sweep_.board().put_back(std::move(*ended.task));
  if (ended.has_plan) sweep_.board().release_units(ended.claimed);
}

}  // namespace ks
