#include "engine/analysis/stages/ranking_chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/analysis/tables/wording.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/model/margin.h"

namespace ks {
namespace {

std::string ranking_headline(const Ranking& ranking, bool is_complete) {
  std::vector<std::string> leaders;
  for (const RankedBuild& build : ranking.builds) {
    if (build.rank == 1) leaders.push_back(build.build.text);
  }
  if (ranking.winner) {
    const RankedBuild& second = ranking.builds.at(1);
    return fmt::format("{} wins: the next, {}, takes {} longer in fresh rounds", leaders.front(),
                       second.build.text, format_percent(second.behind_first.change));
  }
  if (leaders.empty()) return "No build can be ranked";
  if (!is_complete) return "No winner yet: " + leaders.front() + " leads";
  if (leaders.size() > 1) return fmt::format("No winner: {} cannot be told apart", list_in_words(leaders, 4));
  const bool is_alone = ranking.builds.size() == 1 || ranking.builds[1].rank == 0;
  return "No winner: " + leaders.front() +
         (is_alone ? " alone has right results" : " leads, but not in both sets of rounds");
}

std::string rank_text(const RankedBuild& build) {
  return build.rank == 0 ? "" : fmt::format("{}{}", build.rank, build.is_tied ? " (tie)" : "");
}

void add_ranked_row(BuildChart& chart, const RankedBuild& build, const Comparison& race,
                    const Dataset& data) {
  BuildRow row{build.build, build.build.text, build.problem};
  for (const ComparedRow& compared : race.rows) {
    if (build.rank > 0 && compared.build == build.build && compared.estimate)
      row.marks.push_back(mark_of(compared));
  }
  sum_up_marks(row);
  if (build.rank > 0) {
    const std::string change = row.change                       ? format_change(*row.change)
                               : build.build == chart.reference ? "baseline"
                                                                : "";
    row.note = fmt::format("{}: {}", rank_text(build), change);
    if (change.empty()) row.note = rank_text(build);
  }
  const ChangeEstimate& behind = build.behind_first;
  const bool is_behind = build.rank > 0 && !chart.rows.empty();
  const bool is_bounded = is_behind && std::isfinite(behind.high);
  const Build* record = data.find_build(build.build);
  chart.tables.front().add_row(
      {rank_text(build), build.build.text, change_cell(row.change),
       is_behind ? change_cell(behind.change) : Cell(),
       is_bounded ? format_change(behind.low) + " to " + format_change(behind.high) : build.problem,
       record != nullptr ? record->description() : ""},
      origins_of(row));
  chart.rows.push_back(std::move(row));
}

}  // namespace

BuildChart ranking_chart(const Dataset& data, const std::optional<Margin>& margin, const Filter& filter) {
  const Ranking ranking = rank_builds(data, margin, filter);
  if (ranking.builds.empty() || data.measurements.empty())
    return {"A ranking needs a run of several named builds: fill in Builds under “Compare builds”."};
  const Comparison race = compare_stage(data, race_stage, margin, filter);
  BuildChart chart{.title = ranking_headline(ranking, data.is_complete()),
                   .reference = data.baseline_of(race_stage)};
  chart.subtitle = fmt::format(
      "{} on {}. A build ties with the first of its rank unless it is slower by more than {}.",
      count_of(ranking.builds.size(), "build"), data.measurements.front().device, describe(race.margin));
  if (data.has_stage(StageKind::rematch))
    chart.subtitle += " The bars show the race, and a rematch ordered the leaders.";
  chart.tables = {{{"Ranking",
                    {{"Rank"},
                     {"Build"},
                     {"Race: against " + chart.reference.text, "fraction"},
                     {"Behind the first", "fraction"},
                     {"Interval, or why not"},
                     {"Built from"}},
                    {}}}};
  std::vector<std::string> failed;
  std::set<std::size_t> ranks;
  for (const RankedBuild& build : ranking.builds) {
    add_ranked_row(chart, build, race, data);
    ranks.insert(build.rank);
    chart.rows.back().is_set_off = ranks.size() % 2 == 1;
    if (build.rank == 0) failed.push_back(build.build.text + " " + build.problem);
  }
  chart.findings = {chart.title + "."};
  if (!failed.empty() && data.is_complete())
    chart.findings.push_back(chart.warning = "Not ranked: " + list_in_words(failed) + ".");
  if (!ranking.is_verified)
    chart.findings.emplace_back("No output was checked, so test the fastest build before you adopt it.");
  return chart;
}

}  // namespace ks
