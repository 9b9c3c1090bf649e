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

}  // namespace

void RunnerDriver::run(const std::stop_token& stop) {
  while (!stop.stop_requested() && !sweep_.is_finished()) {
    try {
      converse(stop);
      if (life_.fault && life_.task) blame(*life_.fault);
    } catch (const LinkLost& lost) {
      // Ctrl-C reaches ssh too.
      if (stop.stop_requested()) return;
      const std::string reason = fmt::format(
          "the runner{} {}", place_.via.empty() ? "" : " behind '" + place_.via + "'", lost.what());
      // The first loss may be no fault of the task's, so it gets a second chance.
      if (life_.task && lost.cause() == LinkLost::Cause::death && ++life_.task->losses > 1) blame(reason);
      if (!life_.is_admitted || ++idle_deaths_ > 3) {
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

void RunnerDriver::converse(const std::stop_token& stop) {
  RunnerLink link(place_.via, timeout_s_);
  const protocol::Devices offer = link.probe(backend_, stop);
  const protocol::Open open = sweep_.admit(offer, place_.device);
  backend_ = open.backend;
  life_.is_admitted = true;
  link.send(open);
  while (!stop.stop_requested() && !sweep_.is_finished() && !life_.fault) {
    start_task(link);
    start_builds(link, offer.compile_jobs);
    if (auto reply = link.receive()) handle(std::move(*reply), link);
    if (std::string printed = link.take_printed(); !printed.empty()) sweep_.notice(std::move(printed));
  }
}

void RunnerDriver::start_task(RunnerLink& link) {
  if (!life_.device_name || life_.task) return;
  life_.task = sweep_.board().take_task(life_.built);
  life_.running.reset();
  if (!life_.task) return;
  const protocol::Measure& request = life_.task->request;
  link.send(request);
  sweep_.set_activity(fmt::format("Measuring {} {}", sweep_.unit(request.unit).name,
                                  request.candidates.front().axes.label()));
}

void RunnerDriver::start_builds(RunnerLink& link, std::size_t compile_jobs) {
  TaskBoard& board = sweep_.board();
  // Compiling far ahead of measuring would only keep units from the other runners.
  while (life_.claimed.size() - life_.built.size() < compile_jobs &&
         board.count_open(life_.claimed) <= 2 * compile_jobs) {
    const auto unit = board.claim_unit(life_.claimed, !life_.task && board.count_open(life_.claimed) == 0);
    if (!unit) break;
    life_.claimed.insert(*unit);
    link.send(sweep_.unit(*unit));
  }
  const auto compiling =
      std::ranges::find_if(life_.claimed, [&](auto unit) { return !life_.built.contains(unit); });
  if (!life_.task && compiling != life_.claimed.end()) {
    sweep_.set_activity("Compiling " + unit_label(sweep_.unit(*compiling)));
  }
}

void RunnerDriver::handle(protocol::Reply reply, RunnerLink& link) {
  if (const auto* opened = std::get_if<protocol::Opened>(&reply)) {
    life_.device_name = opened->device.name;
    sweep_.report(*opened);
  } else if (const auto* built = std::get_if<protocol::Built>(&reply)) {
    if (!life_.claimed.contains(built->unit)) throw LinkLost("built something that it was not asked for");
    life_.built.insert(built->unit);
    sweep_.report(*built);
  } else if (const auto* running = std::get_if<protocol::Running>(&reply)) {
    life_.running = running->candidate;
  } else if (auto* measured = std::get_if<protocol::Measured>(&reply)) {
    accept(std::move(*measured), link);
  } else if (const auto* fault = std::get_if<protocol::Fault>(&reply)) {
    if (!life_.task) throw LinkLost("faulted while it had no task: " + fault->message);
    life_.fault = fault->message;
  }
}

void RunnerDriver::accept(protocol::Measured measured, RunnerLink& link) {
  if (!life_.task || measured.results.measurements.size() != life_.task->request.candidates.size()) {
    throw LinkLost("measured something that it was not asked for");
  }
  Task finished = std::move(*life_.task);
  life_.task.reset();
  idle_deaths_ = 0;
  // The device need not wait for the disk.
  start_task(link);
  if (!place_.label.empty()) label_lanes(place_.label, measured.results.dispatches);
  try {
    sweep_.report(std::move(measured));
  } catch (...) {
    // Otherwise the other runners would wait for it for ever.
    sweep_.board().put_back(std::move(finished));
    throw;
  }
  sweep_.board().finish_task();
}

void RunnerDriver::blame(const std::string& reason) {
  if (!life_.task) return;
  protocol::Measure& request = life_.task->request;
  auto& candidates = request.candidates;
  const bool is_one = life_.running && *life_.running < candidates.size();
  const auto first = candidates.begin() + (is_one ? *life_.running : 0);
  const auto last = is_one ? first + 1 : candidates.end();

  protocol::Measured lost;
  for (const protocol::Candidate& candidate : std::span(first, last)) {
    lost.results.measurements.push_back({sweep_.unit(request.unit).name, life_.device_name.value_or(""),
                                         backend_, candidate.side, candidate.axes, Outcome::crashed, reason});
  }
  sweep_.report(std::move(lost));
  candidates.erase(first, last);
  life_.task->losses = 0;
  idle_deaths_ = 0;
  if (!candidates.empty()) return;
  life_.task.reset();
  sweep_.board().finish_task();
}

void RunnerDriver::give_work_back() {
  Life life = std::exchange(life_, {});
  if (life.task) sweep_.board().put_back(std::move(*life.task));
  if (life.is_admitted) sweep_.board().release_units(life.claimed);
}

}  // namespace ks
