#include "engine/model/leading_stage.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.h"
#include "engine/model/dataset_edits.h"

namespace ks {

StageId leading_stage(const Dataset& data, const Filter& filter) {
  if (data.stages.empty()) return StageId::first;
  const Filter wanted = filter.without_verdicts();
  StageId latest = StageId::first;
  std::optional<StageId> latest_wanted;
  for (const Measurement& row : data.measurements) {
    if (row.outcome == Outcome::not_compiled || row.build == data.baseline_of(row.stage) ||
        data.is_rematch(row))
      continue;
    latest = std::max(latest, row.stage);
    if (latest_wanted < row.stage && wanted.matches(row)) latest_wanted = row.stage;
  }
  return latest_wanted.value_or(latest);
}

std::string unjudged_attempt(const Dataset& data) {
  if (!data.has_stage(StageKind::attempt)) return {};
  const auto& [id, last] = *data.stages.rbegin();
  if (last.is_finished && (last.builds.size() == 1 || last.repeats.value_or(id) == leading_stage(data)))
    return {};
  std::string_view why = split(last.failure, '\n').front();
  if (why.ends_with(':')) why.remove_suffix(1);
  return fmt::format("the latest save, {}, has no verdict{}{}", last.builds.back().text,
                     why.empty() ? "" : ": ", why);
}

void keep_leading_stage(Dataset& data) {
  const auto found = data.stages.find(leading_stage(data));
  if (found == data.stages.end()) return;
  const StageId id = found->first;
  const std::vector<BuildLabel> builds = found->second.builds;
  if (std::string doubt = unjudged_attempt(data); !doubt.empty())
    data.warnings.push_back({.message = std::move(doubt), .loss = Loss::failed});
  drop_measurements(data, [id](const Measurement& row) { return row.stage != id; });
  for (Measurement& row : data.measurements) row.stage = StageId::first;
  std::erase_if(data.builds,
                [&](const Build& build) { return std::ranges::count(builds, build.label) == 0; });
  data.baseline = builds.front();
  data.stages.clear();
  data.bisection.reset();
}

}  // namespace ks
