#include "app/window/run/run_launcher.h"

#include <algorithm>
#include <utility>

#include "app/window/common/path_text.h"
#include "app/window/run/run_dialogs.h"
#include "engine/analysis/selection/facets.h"
#include "engine/analysis/throughput/roofs.h"
#include "engine/catalog/catalog.h"
#include "engine/jobs/runner_install.h"
#include "engine/plan/plan.h"
#include "engine/store/store.h"

namespace ks {
namespace {

QString title_of_request(const RunRequest& request) {
  if (request.runs_programs())
    return path_text(std::filesystem::path(request.builds.back().command.front()).filename());
  const QString first = path_text(std::filesystem::path(request.workloads.front()).stem());
  const std::size_t others = request.workloads.size() - 1;
  return others == 0 ? first : QString("%1 and %2 more").arg(first, QString::number(others));
}

QString view_for_request(const RunRequest& request) {
  if (request.mode != RunMode::once) return request.mode == RunMode::ranking ? "ranking" : "history";
  if (request.is_comparison()) return "diff";
  if (request.workloads.size() == 1 && request.workloads.front() == roofline_workload) return "roofline";
  const auto has_offset_types = [](const std::string& name) {
    if (!can_plan_here({.workloads = {name}})) return false;
    return std::ranges::count(describe_workload(find_workload(name)).axes, offset_axis, &AxisSpec::name) > 0;
  };
  const auto is_one_offset_type = [](const std::string& axis) {
    return axis.starts_with("OffsetT=") && axis.find(',') == std::string::npos;
  };
  const bool compares_offsets = std::ranges::any_of(request.workloads, has_offset_types) &&
                                std::ranges::none_of(request.axes, is_one_offset_type);
  return compares_offsets ? "impact" : "throughput";
}

}  // namespace

RunLauncher::RunLauncher(Session& session, RunMonitor& monitor, LossGuard& guard, SlowTask& loading,
                         QWidget& window)
    : session_(session), monitor_(monitor), guard_(guard), loading_(loading), window_(window) {}

void RunLauncher::measure(const RunRequest& request) {
  guard_.confirm([this, request] { launch_measuring(request); });
}

void RunLauncher::measure_only_changed() {
  RunRequest request = request_;
  request.only_changed = true;
  if (session_.has_unsaved_results()) {
    measure(request);
  } else {
    monitor_.stop([this, request] { launch_measuring(request); });
  }
}

void RunLauncher::launch_measuring(const RunRequest& request) {
  request_ = request;
  is_from_panel_ = true;
  attempt([&] {
    launch(title_of_request(request), view_for_request(request),
           [request](const auto& file) { return RunJob::measure(request, file); });
  });
}

void RunLauncher::install_runner_and_measure(const std::string& via) {
  loading_.start(
      "Putting the runner there",
      [via](const TaskContext& context) {
        install_runner(via, context.stop);
        return true;
      },
      [this](bool) { is_from_panel_ ? measure(RunRequest(request_)) : resume(); });
}

void RunLauncher::choose_and_record() {
  choose_program(window_,
                 [this](const std::vector<std::string>& command, RecordScope scope, CounterUse counters) {
                   guard_.confirm([this, command, scope, counters] {
                     attempt([&] {
                       launch("Trace of " + path_text(std::filesystem::path(command.front()).filename()),
                              "timeline", [command, scope, counters](const auto& file) {
                                return RunJob::record(command, file, scope, counters);
                              });
                     });
                   });
                 });
}

void RunLauncher::launch(const QString& title, const QString& view_name, const MakeJob& make_job) {
  if (monitor_.is_running()) return;
  ScratchRun scratch = ScratchRun::create();
  RunJob job = make_job(scratch.file());
  session_.open_run({}, title, std::move(scratch));
  emit launched(view_name);
  monitor_.watch(std::move(job));
}

void RunLauncher::resume() {
  if (!session_.data().has_stage(StageKind::attempt)) {
    review("Measure what this run lacks?", "Resume", RunJob::resume);
    return;
  }
  const BuildLabel baseline{session_.document().settings("history").baseline};
  review("Go on watching?", "Watch",
         [baseline](const auto& file) { return RunJob::resume_against(file, baseline); });
}

void RunLauncher::refine() {
  review("Measure the unsure rows for longer?", "Measure", RunJob::refine);
}

void RunLauncher::review(const QString& purpose, const QString& verb, const MakeJob& make_job) {
  if (monitor_.is_running()) {
    emit failed("A run is still going. Let it finish, or stop it first.");
  } else if (session_.data().run_request.empty()) {
    emit failed("These results are not from one KernelScope run, so there is nothing to measure again.");
  } else {
    attempt([&] {
      review_request(window_, decode_run_request(session_.data().run_request), purpose, verb,
                     [this, make_job, reviewed = session_.revision()] {
                       // A file that was still loading may have taken the place of what was shown.
                       if (session_.revision() == reviewed) continue_run(make_job);
                     });
    });
  }
}

void RunLauncher::continue_run(const MakeJob& make_job) {
  loading_.start(
      "Preparing the run",
      [data = session_.document().snapshot()](const TaskContext& context) {
        ScratchRun scratch = ScratchRun::create();
        save_dataset(*data, scratch.file(), context.stop);
        return scratch;
      },
      [this, make_job](ScratchRun scratch) {
        const std::filesystem::path file = scratch.file();
        request_ = decode_run_request(session_.data().run_request);
        is_from_panel_ = false;
        session_.continue_in(std::move(scratch));
        monitor_.watch(make_job(file));
      });
}

void RunLauncher::attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    emit failed(error.what());
  }
}

}  // namespace ks
