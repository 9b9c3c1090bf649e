#include "engine/jobs/sweep/run_sweep.h"

#include <fmt/format.h>

#include "engine/catalog/catalog.h"
#include "engine/jobs/programs/alternation.h"
#include "engine/jobs/stages/bisect.h"
#include "engine/jobs/stages/rank.h"
#include "engine/jobs/stages/watch.h"
#include "engine/jobs/sweep/drive_runners.h"
#include "engine/plan/plan.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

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

void measure_once(const RunRequest& request, Continuation continuation, Outbox& outbox,
                  const std::stop_token& stop) {
  outbox.set_progress({.activity = "Starting the runner"});
  if (request.runs_programs()) {
    alternate_programs(request, continuation, outbox, stop);
  } else {
    drive_runners(request, std::move(continuation), outbox, stop);
  }
}

void measure_in_stages(const RunRequest& request, Dataset earlier, Outbox& outbox,
                       const std::stop_token& stop) {
  StagedRun run(request, std::move(earlier), outbox, stop);
  (request.mode == RunMode::ranking ? measure_ranking
   : request.mode == RunMode::watch ? watch_for_saves
                                    : bisect_commits)(run, stop);
}

}  // namespace

void run_new_sweep(RunRequest request, const fs::path& output, Outbox& outbox, const std::stop_token& stop) {
  validate(request);
  make_paths_absolute(request);
  if (request.mode == RunMode::bisection) pin_commit_range(request);
  outbox.open(output, StoreWriter::Mode::replace);
  request.mode == RunMode::once ? measure_once(request, {.guesses_axes = true}, outbox, stop)
                                : measure_in_stages(request, {}, outbox, stop);
}

void resume_sweep(const fs::path& file, const BuildLabel& baseline, Outbox& outbox,
                  const std::stop_token& stop) {
  Dataset data = read_store(file, stop);
  const RunRequest request = request_in(data, file);
  if (!baseline.empty()) {
    if (request.mode != RunMode::watch || data.find_build(baseline) == nullptr)
      throw Error(ErrorKind::bad_input,
                  fmt::format("{} has no attempt named {}", file.string(), baseline.text));
    outbox.choose_baseline(baseline);
  }
  outbox.open(file, StoreWriter::Mode::extend, data.measurements.size());
  request.mode == RunMode::once ? measure_once(request, resumption_of(data, request), outbox, stop)
                                : measure_in_stages(request, std::move(data), outbox, stop);
}

void refine_sweep(const fs::path& file, Outbox& outbox, const std::stop_token& stop) {
  const Dataset data = read_store(file, stop);
  const RunRequest request = request_in(data, file);
  if (request.mode != RunMode::once) {
    throw Error(ErrorKind::bad_input,
                "a watch, a ranking or a bisection cannot be refined; run it again with a longer --max-time");
  }
  Continuation continuation = refinement_of(data, request);
  if (continuation.replaced.empty()) {
    outbox.notice("No comparison is unsure, so there is nothing to measure again.");
    return;
  }
  outbox.open(file, StoreWriter::Mode::extend, data.measurements.size());
  measure_once(request, std::move(continuation), outbox, stop);
}

}  // namespace ks
