#include "engine/jobs/stages/rank.h"

#include <algorithm>

#include "engine/analysis/stages/ranking.h"
#include "engine/plan/plan.h"

namespace ks {

void measure_ranking(StagedRun& run, const std::stop_token& stop) {
  const std::vector<BuildSpec> specs = builds_of(run.request());
  const auto measure_unless_finished = [&](StageId id, StagePlan plan) {
    const Dataset data = run.results();
    if (const auto begun = data.stages.find(id); begun != data.stages.end()) {
      if (begun->second.is_finished) return;
      plan.resumes = id;
    }
    for (const BuildSpec& spec : plan.builds) {
      if (const Build* record = data.find_build(spec.label)) plan.records.push_back(*record);
    }
    run.measure(std::move(plan), stop);
  };
  measure_unless_finished(race_stage, {.builds = specs, .rules = {.kind = StageKind::race}});

  StagePlan rematch{.lender = specs.front(), .rules = {.kind = StageKind::rematch, .time_factor = 2}};
  for (const BuildLabel& label : finalists_of(run.results()))
    rematch.builds.push_back(*std::ranges::find(specs, label, &BuildSpec::label));
  if (rematch.builds.size() > 1) measure_unless_finished(rematch_stage, std::move(rematch));
  run.outbox().publish({.pending = 0});
}

}  // namespace ks
