#include "engine/jobs/sweep/run_sweep.h"

#include <fmt/format.h>

#include <thread>

#include "engine/catalog/catalog.h"
#include "engine/jobs/programs/alternation.h"
#include "engine/jobs/sweep/runner_driver.h"
#include "engine/jobs/sweep/sweep.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

std::vector<RunnerPlace> runner_places(const RunRequest& request) {
  std::vector<RunnerPlace> places;
  for (const std::string& via : request.via.empty() ? std::vector<std::string>(1) : request.via) {
    for (const int device : request.devices.empty() ? std::vector{0} : request.devices) {
      places.push_back({via, device, fmt::format("runner {}", places.size() + 1)});
    }
  }
  if (places.size() == 1) places.front().label.clear();
  return places;
}

/// So that the file can be resumed from any folder. Paths behind a prefix belong to the other machine.
void make_paths_absolute(RunRequest& request) {
  for (std::string& name : request.workloads) {
    if (!find_workloads_at(name).front().is_builtin()) name = fs::canonical(name);
  }
  if (!request.via.empty()) return;
  const auto make_absolute = [](std::string& path) {
    std::error_code absent;
    if (const auto whole = fs::canonical(path, absent); !absent) path = whole;
  };
  request.folder = fs::current_path();
  make_absolute(request.library);
  std::ranges::for_each(request.include_folders, make_absolute);
  for (BuildSpec& build : request.builds) std::ranges::for_each(build.paths, make_absolute);
}

void drive_runners(const RunRequest& request, Continuation continuation, Outbox& outbox,
                   const std::stop_token& stop) {
  outbox.set_progress({.activity = "Starting the runner"});
  if (request.runs_programs()) {
    alternate_programs(request, continuation, outbox, stop);
    return;
  }
  Sweep sweep(request, std::move(continuation), outbox);
  const auto places = runner_places(request);
  std::vector<std::optional<Error>> errors(places.size());
  // A runner that is still connecting or queueing when the others finish is not waited for.
  std::stop_source over;
  const std::stop_callback pass_on(stop, [&] { over.request_stop(); });
  {
    std::vector<std::jthread> threads;
    for (std::size_t i = 0; i < places.size(); ++i) {
      threads.emplace_back([&, i] {
        try {
          RunnerDriver(sweep, places[i], request).run(over.get_token());
          over.request_stop();
          return;
        } catch (const Error& error) {
          errors[i] = error;
        } catch (const std::exception& error) {
          errors[i] = Error(ErrorKind::failed, error.what());
        }
        if (places.size() > 1)
          outbox.notice(fmt::format("Going on without {}: {}", places[i].label, errors[i]->what()));
      });
    }
  }
  sweep.conclude();
  if (stop.stop_requested() || sweep.is_finished()) return;
  for (const auto& error : errors) {
    if (error) throw Error(*error);
  }
}

}  // namespace

void run_new_sweep(RunRequest request, const fs::path& output, Outbox& outbox, const std::stop_token& stop) {
  validate(request);
  make_paths_absolute(request);
  outbox.open(output, StoreWriter::Mode::replace);
  drive_runners(request, {}, outbox, stop);
}

void resume_sweep(const fs::path& file, Outbox& outbox, const std::stop_token& stop) {
  const Dataset data = read_store(file, stop);
  const RunRequest request = request_in(data, file);
  Continuation continuation = resumption_of(data, request);
  outbox.open(file, StoreWriter::Mode::extend);
  drive_runners(request, std::move(continuation), outbox, stop);
}

void refine_sweep(const fs::path& file, Outbox& outbox, const std::stop_token& stop) {
  const Dataset data = read_store(file, stop);
  const RunRequest request = request_in(data, file);
  Continuation continuation = refinement_of(data, request);
  if (continuation.replaced.empty()) {
    outbox.notice("No comparison is unsure, so there is nothing to measure again.");
    return;
  }
  outbox.open(file, StoreWriter::Mode::extend);
  drive_runners(request, std::move(continuation), outbox, stop);
}

}  // namespace ks
