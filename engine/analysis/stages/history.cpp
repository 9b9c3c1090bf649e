#include "engine/analysis/stages/history.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/analysis/causes/cause_report.h"
#include "engine/analysis/compare/build_findings.h"
#include "engine/analysis/compare/findings.h"
#include "engine/analysis/stages/history_levels.h"
#include "engine/analysis/tables/cells.h"
#include "engine/analysis/tables/wording.h"
#include "engine/base/text.h"
#include "engine/model/leading_stage.h"

namespace ks {
namespace {

std::vector<const Build*> builds_in_order(const Dataset& data) {
  std::multimap<std::int64_t, const Build*> in_order;
  for (const Build& build : data.builds) {
    // A Ref that is no attempt stands before the first attempt that was held against it.
    const auto is_its_stage = [&](const auto& entry) { return entry.second.builds.front() == build.label; };
    const auto stage = std::ranges::find_if(data.stages, is_its_stage);
    const Build* attempt =
        stage == data.stages.end() ? nullptr : data.find_build(stage->second.builds.back());
    if (build.position) {
      in_order.emplace(2 * *build.position, &build);
    } else if (attempt != nullptr) {
      in_order.emplace(2 * attempt->position.value_or(0) - 1, &build);
    }
  }
  std::vector<const Build*> builds;
  for (const auto& entry : in_order) builds.push_back(entry.second);
  return builds;
}

std::string headline_of_failure(const Stage& stage) {
  std::string line = first_line_of(stage.failure);
  if (line.ends_with(':')) line.pop_back();
  return line.ends_with(" does not compile") ? "does not compile" : line.empty() ? "not finished" : line;
}

/// Of the build's largest change. Empty if none was found.
std::string cause_of(const Dataset& data, const Comparison& comparison, const BuildLabel& build) {
  for (const ComparedRow* row : by_importance(comparison)) {
    if (row->build != build || !row->is_changed()) continue;
    const ExplainedRow explained = explain_row(data, *row);
    return explained.causes.empty() ? "" : cause_sentence(explained.causes.front());
  }
  return {};
}

/// "3 slower, 5 same".
std::string verdict_counts(const Comparison& comparison, const BuildLabel& build) {
  std::map<RowStatus, std::size_t> counts;
  for (const ComparedRow& row : comparison.rows) {
    if (row.build != build) continue;
    if (row.status == RowStatus::failed && row.reason.find("Cmp did not compile") != std::string::npos)
      return "does not compile";
    if (row.status != RowStatus::only_ref) ++counts[row.status];
  }
  if (counts.size() == 1 && counts.begin()->second == 1) return std::string(to_string(counts.begin()->first));
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [status, count] : counts) parts.push_back(fmt::format("{} {}", count, to_string(status)));
  return join(parts, ", ");
}

struct BuildOutcome {
  std::string verdicts;
  std::string cause;
};

/// From the latest stage that held the build against the reference, or else against any other.
BuildOutcome outcome_of(const Dataset& data, const HistoryLevels& levels, const BuildLabel& build,
                        const BuildLabel& reference) {
  const std::pair<const StageId, Stage>* latest = nullptr;
  for (const auto& entry : data.stages) {
    const Stage& stage = entry.second;
    const bool has_it =
        std::count(stage.builds.begin() + (stage.builds.size() > 1 ? 1 : 0), stage.builds.end(), build) > 0;
    const bool is_worse = latest != nullptr && latest->second.is_finished &&
                          (!stage.is_finished ||
                           (latest->second.builds.front() == reference && stage.builds.front() != reference));
    if (has_it && !is_worse) latest = &entry;
  }
  if (latest == nullptr) return {};
  const auto& [id, stage] = *latest;
  if (!stage.is_finished) return {headline_of_failure(stage)};
  if (stage.repeats) return {"same code as " + data.stages.at(*stage.repeats).builds.back().text};
  const Comparison& comparison = levels.comparison(id);
  const std::string counts = verdict_counts(comparison, build);
  const bool names_baseline = stage.builds.front() != reference && stage.builds.size() > 1;
  return {names_baseline ? counts + " against " + stage.builds.front().text : counts,
          cause_of(data, comparison, build)};
}

void add_history_row(BuildChart& chart, const Dataset& data, const HistoryLevels& levels,
                     const Build& build) {
  BuildRow row{
      .build = build.label,
      .label = std::string(trim(build.label.text + "  " + (build.position ? build.title : build.name))),
      .marks = levels.marks(build.label, chart.reference)};
  sum_up_marks(row);
  BuildOutcome outcome = outcome_of(data, levels, build.label, chart.reference);
  if (build.label == chart.reference) outcome = {"Ref"};
  const bool has_figure = row.change && build.label != chart.reference;
  row.note =
      has_figure ? std::string(trim(format_change(*row.change) + "  " + outcome.verdicts)) : outcome.verdicts;
  if (data.bisection && data.bisection->change && !build.checkouts.empty() &&
      std::ranges::count(data.bisection->candidates, build.checkouts.front().commit) > 0)
    row.is_set_off = true;
  chart.tables.front().add_row(
      {build.label.text, build.position ? build.title : build.name, seconds_cell(levels.time_of(build.label)),
       change_cell(row.change), outcome.verdicts, outcome.cause},
      origins_of(row));
  chart.rows.push_back(std::move(row));
}

std::string watch_headline(const BuildChart& chart, const Dataset& data) {
  const std::size_t attempts =
      std::ranges::count_if(data.builds, [](const Build& build) { return build.position > 0; });
  if (attempts == 0) return "No save yet";
  const BuildRow* best = nullptr;
  for (const BuildRow& row : chart.rows) {
    if (row.verdict == Verdict::faster && (best == nullptr || row.change < best->change)) best = &row;
  }
  const std::string start = fmt::format("{} against {}", count_of(attempts, "attempt"), chart.reference.text);
  return best == nullptr ? start
                         : fmt::format("{}: {} is the fastest, at {}", start, best->build.text,
                                       format_change(best->change.value_or(0)));
}

LinkedTable source_change_table(std::vector<const Build*> builds) {
  constexpr std::size_t most_lines = 2000;
  LinkedTable linked{{"Source changes", {{"Attempt"}, {"Line"}}, {}}};
  std::ranges::reverse(builds);
  for (const Build* build : builds) {
    for (const auto line : split(build->diff, '\n')) {
      if (!line.empty() && !line.starts_with("--- /") && linked.origins.size() < most_lines)
        linked.add_row({build->label.text, std::string(line)});
    }
  }
  return linked;
}

}  // namespace

std::vector<std::string> history_references(const Dataset& data) {
  if (!data.has_stage(StageKind::attempt) && !data.has_stage(StageKind::probe)) return {};
  std::set<BuildLabel> timed;
  for (const Measurement& result : data.measurements) {
    if (result.time_s) timed.insert(result.build);
  }
  for (const auto& entry : data.stages) {
    if (entry.second.repeats) timed.insert(entry.second.builds.back());
  }
  std::vector<std::string> labels;
  for (const Build* build : builds_in_order(data)) {
    if (timed.contains(build->label)) labels.push_back(build->label.text);
  }
  return labels;
}

BuildChart history_chart(const Dataset& data, const BuildLabel& reference,
                         const std::optional<Margin>& margin, const Filter& filter) {
  const bool is_watch = data.has_stage(StageKind::attempt);
  if (!is_watch && !data.has_stage(StageKind::probe))
    return {
        "History needs a watch or a bisection: press Watch, or fill in Good and Bad under “Compare builds”."};
  const HistoryLevels levels(data, margin, filter);
  const auto builds = builds_in_order(data);
  if (builds.empty()) return {"No attempt or commit has been compiled yet."};
  BuildChart chart{.reference = std::ranges::count(history_references(data), reference.text) > 0
                                    ? reference
                                    : data.ref_build()};
  chart.tables = {{{is_watch ? "Attempts" : "Commits",
                    {{is_watch ? "Attempt" : "Commit"},
                     {is_watch ? "Changed" : "Subject"},
                     {"Time", "s"},
                     {"Against " + chart.reference.text, "fraction"},
                     {"Verdicts"},
                     {"Likeliest cause"}},
                    {}}}};
  for (const Build* build : builds) add_history_row(chart, data, levels, *build);
  chart.subtitle = levels.describe_rows();
  if (!data.devices.empty() && !chart.subtitle.empty())
    chart.subtitle += " on " + data.devices.front().name + ".";
  if (is_watch) {
    chart.title = watch_headline(chart, data);
    chart.findings = {chart.title + "."};
    chart.tables.push_back(source_change_table(builds));
    const Stage& last = data.stages.rbegin()->second;
    if (last.failure.empty()) return chart;
    const auto lines = split(last.failure, '\n');
    const std::vector<std::string> first_lines(
        lines.begin(), lines.begin() + std::min<std::ptrdiff_t>(std::ssize(lines), 2));
    chart.warning =
        fmt::format("{} has no verdict. {}", last.builds.back().text, elide(join(first_lines, " "), 300));
    LinkedTable message{{"Error", {{last.builds.back().text}}, {}}};
    for (const auto line : lines) message.add_row({std::string(line)});
    chart.tables.push_back(std::move(message));
    return chart;
  }
  chart.title = fmt::format("Time over {} from {} to {}", count_of(builds.size(), "measured commit"),
                            builds.front()->label.text, builds.back()->label.text);
  if (!data.bisection) return chart;
  chart.findings = data.bisection->findings;
  if (data.bisection->change) chart.findings.push_back(leading_cause(data, compare_sides(data, margin)));
  std::erase(chart.findings, "");
  chart.subtitle = join(chart.findings, " ") + " Drawn: " + chart.subtitle;
  if (!data.bisection->is_conclusive) chart.warning = "The bisection settled nothing.";
  return chart;
}

std::vector<std::string> stage_outcome(const Dataset& data, StageId id) {
  const Stage& stage = data.stages.at(id);
  const auto named = [&](const BuildLabel& label) {
    const Build* build = data.find_build(label);
    return build == nullptr || build->title.empty()
               ? label.text
               : fmt::format("{} ({})", label.text, elide(build->title, 60));
  };
  const std::string last = named(stage.builds.back());
  if (!stage.is_finished) return {last + " has no verdict: " + stage.failure};
  if (stage.repeats)
    return {fmt::format("{} compiles to the same code as {}", last,
                        data.stages.at(*stage.repeats).builds.back().text)};
  if (stage.builds.size() == 1) return {last + " is measured, and is Ref"};
  const Comparison comparison = compare_stage(data, id);
  std::vector<std::string> lines;
  if (stage.kind == StageKind::attempt) {
    lines = {fmt::format("{} against {}: {}", last, stage.builds.front().text, summary_line(comparison)),
             cause_of(data, comparison, stage.builds.back()), unreached_change(comparison)};
    std::erase(lines, "");
    return lines;
  }
  for (std::size_t i = 1; i < stage.builds.size(); ++i) {
    BuildRow row;
    for (const ComparedRow& compared : comparison.rows) {
      if (compared.build == stage.builds[i] && compared.estimate) row.marks.push_back(mark_of(compared));
    }
    sum_up_marks(row);
    lines.push_back(fmt::format("{}: {}", named(stage.builds[i]),
                                row.change
                                    ? format_change(*row.change) + " against " + stage.builds.front().text
                                    : verdict_counts(comparison, stage.builds[i])));
  }
  return lines;
}

}  // namespace ks
