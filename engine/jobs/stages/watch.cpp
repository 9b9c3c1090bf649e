#include "engine/jobs/stages/watch.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "engine/analysis/compare/comparison.h"
#include "engine/compile/revision.h"
#include "engine/compile/shipped_files.h"
#include "engine/jobs/stages/attempt_records.h"
#include "engine/plan/chosen_workloads.h"
#include "engine/plan/plan.h"

namespace ks {
namespace {

class Watch {
 public:
  explicit Watch(StagedRun& run) : run_(run), edited_(builds_of(run.request()).back()) {
    if (run.request().is_comparison()) named_ref_ = builds_of(run.request()).front();
    protocol::Open settings{.workloads = find_workloads(run.request())};
    if (!run.request().via.empty()) pack_project_files(settings);
    for (const WorkloadSource& source : settings.workloads) {
      if (!source.is_builtin()) files_.add(source.path, wall_clock_ns());
    }
    for (const auto& file : settings.project_files) files_.add(file.first, wall_clock_ns());
    take_over(run.results());
  }

  void keep_watch(const std::stop_token& stop) {
    if (const auto chosen = run_.outbox().take_chosen_baseline()) choose_ref(*chosen);
    measure(attempt_record(next_number_++, {}), stop);
    while (!stop.stop_requested()) {
      run_.outbox().set_progress({.activity = "Watching for the next save"});
      run_.keep_runner_ready(stop);
      std::this_thread::sleep_for(std::chrono::milliseconds(30));
      if (const auto chosen = run_.outbox().take_chosen_baseline(); chosen && choose_ref(*chosen)) {
        if (last_ && last_->label != *chosen && !files_.has_changed()) measure(Build(*last_), stop);
      }
      if (!files_.has_changed()) continue;
      const auto changes = files_.take_changes();
      if (changes.empty()) continue;
      note(changes);
      measure(attempt_record(next_number_++, changes), stop);
    }
  }

 private:
  /// From a file that is resumed. Its Ref may have been edited since.
  void take_over(const Dataset& data) {
    for (const Build& build : data.builds) {
      if (!build.position) continue;
      next_number_ = std::max(next_number_, *build.position + 1);
      if (!first_saved_ && Revision::has_snapshot(build.digest())) first_saved_ = build;
    }
    if (data.stages.empty()) return;
    const Build* ref = data.find_build(data.ref_build());
    if (ref != nullptr && ref->position) {
      choose_ref(ref->label);
    } else if (ref != nullptr && named_ref_) {
      named_ref_->label = ref->label;
      if (!files_read_by(*ref).empty()) rename_ref();
    }
  }

  /// One label must stand for one piece of code, and a Ref that reads the work tree follows the edits.
  void rename_ref() {
    if (named_ref_) named_ref_->label.text = fmt::format("ref-{}", next_number_);
  }

  void note(const std::vector<FileChange>& changes) {
    const Dataset data = run_.results();
    const Build* ref = named_ref_ ? data.find_build(named_ref_->label) : nullptr;
    for (const FileChange& change : changes) {
      if (ref != nullptr && ref->inputs.contains(change.path)) rename_ref();
      // A shared library changes what runs, and not the module that loads it.
      if (change.is_binary) repeatable_.reset();
    }
  }

  bool choose_ref(const BuildLabel& label) {
    const Dataset data = run_.results();
    const Build* build = data.find_build(label);
    if (build != nullptr && !build->position && named_ref_) {
      chosen_.reset();
    } else if (build != nullptr && Revision::has_snapshot(build->digest())) {
      chosen_ = *build;
    } else {
      run_.outbox().notice(
          fmt::format("{} cannot be Ref, since the cache has no copy of its files", label.text));
      return false;
    }
    repeatable_.reset();
    return true;
  }

  /// Only its commit is pinned, since the rest may change with the next save.
  static Build seal_of_named_ref(const Dataset& data, const BuildSpec& spec) {
    const Build* first = data.find_build(ref_label);
    if (first != nullptr && !first->checkouts.empty() && !spec.revision.value_or("").empty())
      return {.label = spec.label,
              .checkouts = {{first->checkouts.front().repository, first->checkouts.front().commit}}};
    return {spec.label};
  }

  StagePlan plan_for(const Build& attempt) {
    const Dataset data = run_.results();
    StagePlan plan{.records = {attempt}};
    if (const auto& saved = chosen_ || named_ref_ ? chosen_ : first_saved_) {
      plan.builds.push_back(saved_attempt(*saved, edited_));
      plan.records.push_back(seal_of_saved(*saved));
    } else if (named_ref_) {
      plan.builds.push_back(*named_ref_);
      plan.records.insert(plan.records.begin(), seal_of_named_ref(data, plan.builds.back()));
    }
    if (named_ref_) {
      plan.lender = named_ref_;
      const auto pinned = seal_of_named_ref(data, *named_ref_).checkouts;
      if (!pinned.empty()) plan.lender->revision = pinned.front().commit;
    } else if (first_saved_) {
      plan.lender = saved_attempt(*first_saved_, edited_);
    }
    plan.builds.emplace_back(edited_).label = attempt.label;
    if (repeatable_) std::tie(plan.may_repeat, plan.rules.earlier_units) = *repeatable_;
    for (const ComparedRow& row : compare_sides(data).rows)
      plan.rules.priorities[row_key(row.benchmark, row.axes)] =
          row.margin > 0 ? std::abs(row.change()) / row.margin : 0;
    return plan;
  }

  void watch_inputs(std::int64_t since_ns) {
    for (const Build& build : run_.outbox().builds_of_last_stage()) {
      for (const std::string& path : files_read_by(build)) files_.add(path, since_ns);
    }
  }

  /// A save that comes before the verdict ends the attempt.
  void measure(const Build& attempt, const std::stop_token& stop) {
    const std::int64_t began_ns = wall_clock_ns();
    const auto id = static_cast<StageId>(run_.results().stages.size());
    StagePlan plan = plan_for(attempt);
    run_.outbox().publish({.baseline = plan.builds.front().label});
    std::stop_source outdated;
    const std::stop_callback pass_on(stop, [&] { outdated.request_stop(); });
    try {
      const std::jthread lookout([&](const std::stop_token& done) {
        for (; !done.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(100))) {
          watch_inputs(began_ns);
          if (files_.has_changed()) outdated.request_stop();
        }
      });
      SweepEnding ending = run_.measure(std::move(plan), outdated.get_token());
      if (!ending.is_repeat) repeatable_.emplace(id, std::move(ending.units));
    } catch (const Error& error) {
      if (stop.stop_requested()) throw Cancelled();
      for (const std::string& path : files_named_in(error.what())) files_.add(path, began_ns);
      // Waiting for a save mends neither a missing compiler nor a mistyped option.
      const bool is_first = id == StageId::first && !files_.has_changed();
      if (error.kind() == ErrorKind::unavailable || (is_first && error.kind() == ErrorKind::bad_input)) throw;
      Stage stage = run_.results().stages.at(id);
      if (stage.failure.empty()) stage.failure = "the next save came first";
      run_.outbox().publish({.pending = 0, .stages = {{id, stage}}});
    }
    keep_copy(attempt.label, id, began_ns);
  }

  void keep_copy(const BuildLabel& label, StageId id, std::int64_t began_ns) {
    const Dataset data = run_.results();
    watch_inputs(began_ns);
    const Build& record = *data.find_build(label);
    last_ = data.stages.at(id).is_finished ? std::optional(record) : std::nullopt;
    if (save_attempt(record, files_) && !first_saved_) first_saved_ = record;
    if (last_ && files_read_by(record).empty() && run_.request().via.empty()) {
      throw Error(ErrorKind::bad_input,
                  "the compiler read no file of yours, so there is nothing to watch. Name a source, or a "
                  "checkout with --cccl");
    }
  }

  StagedRun& run_;
  /// The build that follows the saves.
  BuildSpec edited_;
  std::optional<BuildSpec> named_ref_;
  /// The attempt that the user has made Ref, the one that is Ref for want of another, and the latest if it
  /// finished.
  std::optional<Build> chosen_;
  std::optional<Build> first_saved_;
  std::optional<Build> last_;
  /// The latest stage that was measured against the present Ref, and its units.
  std::optional<std::pair<StageId, std::multiset<std::string>>> repeatable_;
  std::int64_t next_number_ = 0;
  WatchedFiles files_;
};

}  // namespace

void watch_for_saves(StagedRun& run, const std::stop_token& stop) {
  Watch(run).keep_watch(stop);
}

}  // namespace ks
