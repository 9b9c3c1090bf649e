#include "engine/jobs/stages/bisect.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.h"
#include "engine/jobs/stages/bisect_evidence.h"
#include "engine/jobs/stages/bisect_findings.h"
#include "engine/plan/chosen_workloads.h"
#include "engine/plan/plan.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

/// The one that git:REV would mean.
fs::path repository_to_bisect(const RunRequest& request) {
  std::vector<fs::path> places;
  if (!request.library.empty()) places.emplace_back(request.library);
  for (const WorkloadSource& source : find_workloads(request)) {
    if (!source.is_builtin()) places.push_back(fs::path(source.path).parent_path());
  }
  places.emplace_back(request.folder.empty() ? "." : request.folder);
  for (const fs::path& place : places) {
    if (const auto repository = git::repository_of(place)) return *repository;
  }
  throw Error(ErrorKind::bad_input,
              "a bisection needs a repository: run inside one, or name it with --cccl DIR");
}

CommitGraph read_commits(const RunRequest& request, const std::stop_token& stop) {
  const fs::path repository = repository_to_bisect(request);
  auto commits = git::log(repository, {"--max-count=1", request.good}, stop);
  std::ranges::move(git::log(repository, {request.good + ".." + request.bad}, stop),
                    std::back_inserter(commits));
  return CommitGraph(std::move(commits));
}

class Bisector {
 public:
  Bisector(StagedRun& run, const std::stop_token& stop)
      : run_(run), stop_(stop), graph_(read_commits(run.request(), stop)) {}

  Bisection find_culprit() {
    BisectEvidence evidence = measure_ends();
    if (evidence.slower_rows().empty()) return conclude_without_slowdown(evidence);
    SearchState state;
    // With one compiler, three probes cost a little more than halving twice, and save a runner's start.
    const std::size_t width = std::clamp<std::size_t>(run_.compile_jobs(), 3, most_probes);
    for (;; evidence = gather()) {
      state = graph_.search(evidence.verdicts(), evidence.inputs(), width);
      if (state.probes.empty()) break;
      const bool is_retry = std::ranges::any_of(
          state.probes, [&](const std::string& id) { return evidence.times_probed(id) > 0; });
      auto ids = graph_.probes_with_parents(state, evidence.verdicts(), idle_compilers());
      ids.insert(ids.begin(), good());
      measure(
          ids,
          {.kind = StageKind::probe, .rows = {evidence.clearest_row()}, .time_factor = is_retry ? 4.0 : 1.0},
          evidence.probe_margin());
    }
    // The commit was picked for looking slower, so only new rounds can say that it is.
    for (const double time_factor : {1.0, 4.0}) {
      measure({state.base, state.suspects.back()},
              {.kind = StageKind::confirmation, .rows = evidence.slower_rows(), .time_factor = time_factor});
      evidence = gather();
      if (evidence.confirmed_step(evidence.clearest_row()).value_or(ChangeEstimate()).verdict !=
          Verdict::unsure)
        break;
    }
    return conclude_bisection(evidence, graph_, state);
  }

 private:
  static constexpr std::size_t most_probes = 15;

  const std::string& good() const { return run_.request().good; }
  const std::string& bad() const { return run_.request().bad; }
  BisectEvidence gather() { return {run_.results(), run_.request()}; }

  /// How many commits compile in about the time of one.
  std::size_t idle_compilers() const {
    const RunRequest& request = run_.request();
    if (!can_plan_here(request)) return 0;
    return std::min(run_.compile_jobs() / make_plan(request).units.size(), most_probes);
  }

  /// Compilers that would idle meanwhile take some of the commits between, before it is known which matter:
  /// enough that one more step can take all that are left, since each slows the others down.
  BisectEvidence measure_ends() {
    if (gather().times_probed(bad()) == 0) {
      const std::size_t jobs = idle_compilers();
      const std::size_t between = jobs >= 6 ? std::min(jobs - 2, graph_.commits().size() / jobs + 1) : 0;
      const CommitVerdicts ends{{good(), CommitVerdict::good}, {bad(), CommitVerdict::bad}};
      auto ids = graph_.search(ends, {}, between).probes;
      ids.insert(ids.begin(), good());
      ids.push_back(bad());
      measure(ids, {.kind = StageKind::probe});
    }
    BisectEvidence evidence = gather();
    if (!evidence.slower_rows().empty() || evidence.unsure_rows().empty() || evidence.times_probed(bad()) > 1)
      return evidence;
    measure({good(), bad()}, {.kind = StageKind::probe, .rows = evidence.unsure_rows(), .time_factor = 4});
    return gather();
  }

  void measure(const std::vector<std::string>& ids, StageRules rules, std::optional<Margin> margin = {}) {
    const Dataset data = run_.results();
    const auto spec_of = [](const std::string& id) {
      return BuildSpec{.label = commit_label(id), .revision = id};
    };
    StagePlan plan{.lender = spec_of(good()), .rules = std::move(rules), .margin = margin};
    for (const std::string& id : ids) {
      const BuildLabel& label = plan.builds.emplace_back(spec_of(id)).label;
      const git::Commit* commit = graph_.find(id);
      const Build* known = data.find_build(label);
      plan.records.push_back(
          known != nullptr ? *known
                           : Build{.label = label,
                                   .name = label.text,
                                   .position = commit != nullptr ? commit - graph_.commits().data() : -1,
                                   .title = commit != nullptr ? commit->subject : ""});
    }
    if (data.baseline.empty()) run_.outbox().publish({.baseline = commit_label(good())});
    run_.measure(std::move(plan), stop_);
  }

  StagedRun& run_;
  std::stop_token stop_;
  CommitGraph graph_;
};

}  // namespace

void pin_commit_range(RunRequest& request) {
  const fs::path repository = repository_to_bisect(request);
  const std::string names = fmt::format("--good {} and --bad {}", request.good, request.bad);
  for (std::string* revision : {&request.good, &request.bad}) {
    const auto commit = git::commit_of(repository, *revision);
    if (!commit)
      throw Error(ErrorKind::bad_input,
                  fmt::format("{} has no revision '{}'", repository.string(), *revision));
    *revision = *commit;
  }
  if (request.good == request.bad) throw Error(ErrorKind::bad_input, names + " are the same commit");
  if (git::is_ancestor(repository, request.good, request.bad)) return;
  throw Error(ErrorKind::bad_input,
              git::is_ancestor(repository, request.bad, request.good)
                  ? names + " are the wrong way round: the good commit must be the older"
                  : names + " are on different branches; take their `git merge-base` as the good one");
}

void bisect_commits(StagedRun& run, const std::stop_token& stop) {
  if (run.results().bisection) return;
  Bisection bisection = Bisector(run, stop).find_culprit();
  run.outbox().publish({.pending = 0, .bisection = std::move(bisection)});
}

}  // namespace ks
