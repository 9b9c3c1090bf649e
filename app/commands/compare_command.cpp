// `kernelscope compare`: Ref/Cmp verdicts for a terminal, a script, a pull request or a CI gate.
#include <fmt/format.h>

#include <memory>

#include "app/commands/frame/command.h"
#include "app/commands/frame/json_output.h"
#include "app/commands/frame/side_arguments.h"
#include "app/commands/frame/trace_diff_json.h"
#include "engine/analysis/causes/cause_report.h"
#include "engine/analysis/compare/comparison_table.h"
#include "engine/analysis/compare/evidence.h"
#include "engine/analysis/compare/findings.h"
#include "engine/analysis/compare/gate.h"
#include "engine/analysis/compare/pull_request.h"
#include "engine/analysis/stages/ranking_chart.h"
#include "engine/analysis/tables/notices.h"
#include "engine/analysis/trace_diff/trace_findings.h"
#include "engine/analysis/trace_diff/waterfall.h"
#include "engine/base/error.h"
#include "engine/base/escape.h"
#include "engine/base/text.h"

namespace ks {
namespace {

struct CompareArguments {
  SideArguments sides;
  std::vector<std::string> fail_on;
  bool json = false;
  bool markdown = false;
  bool changed_only = false;
};

Json compared_row_json(const ComparedRow& row) {
  Json json{{"benchmark", row.benchmark},
            {"axes", axes_json(row.axes)},
            {"build", row.build.text},
            {"ref_s", or_null(row.ref.time_s)},
            {"cmp_s", or_null(row.cmp.time_s)}};
  if (row.kernel) add_kernel_json(json, *row.kernel);
  if (row.has_verdict()) {
    json["change"] = row.estimate ? Json(row.change()) : Json();
    json["interval"] =
        row.estimate && row.is_bounded() ? Json::array({row.estimate->low, row.estimate->high}) : Json();
    json["verdict"] = to_string(row.status);
    json["reported"] = or_null(row.reported);
    json["margin"] = row.margin;
    json["rounds"] = row.rounds > 0 ? Json(row.rounds) : Json();
  } else {
    json["status"] = to_string(row.status);
  }
  json["reason"] = or_null(row.reason);
  json["note"] = or_null(row.note);
  json["stand_in"] = or_null(row.stand_in);
  json["identical_code"] = row.is_identical_code;
  json["ref_device"] = or_null(row.ref.device);
  json["cmp_device"] = or_null(row.cmp.device);
  json["ref_bytes_per_s"] = or_null(row.ref.bytes_per_s);
  json["cmp_bytes_per_s"] = or_null(row.cmp.bytes_per_s);
  return json;
}

Json comparison_json(const Comparison& comparison, const Comparison& gated) {
  Json rows = Json::array();
  Json others = Json::array();
  for (const ComparedRow& row : comparison.rows)
    (row.has_verdict() ? rows : others).push_back(compared_row_json(row));
  Json floor_json;
  if (const auto floor = noise_floor(comparison)) {
    floor_json = {{"rows", floor->rows},
                  {"false_alarms", floor->false_alarms},
                  {"median", floor->median},
                  {"p95", floor->percentile_95},
                  {"max", floor->largest}};
  }
  return {
      {"summary", summary_line(comparison)},
      {"complete", comparison.pending == 0},
      {"missing_evidence", missing_evidence(gated)},
      {"geomean_change", or_null(geomean_change(comparison))},
      {"explanations", explanations(comparison)},
      {"caveats", caveats(comparison)},
      {"ref", or_null(comparison.ref_name)},
      {"cmp", or_null(comparison.cmp_name)},
      {"margin", {{"relative", comparison.margin.relative}, {"absolute_s", comparison.margin.absolute_s}}},
      {"noise_floor", std::move(floor_json)},
      {"rows", std::move(rows)},
      {"unmatched",
       {{"ref", comparison.count_unmatched(Side::ref)}, {"cmp", comparison.count_unmatched(Side::cmp)}}},
      {"no_verdict", std::move(others)}};
}

void add_ranking_json(Json& object, const Ranking& ranking) {
  if (ranking.builds.empty()) return;
  Json& builds = object["ranking"] = Json::array();
  for (const RankedBuild& build : ranking.builds) {
    builds.push_back({{"build", build.build.text},
                      {"rank", build.rank > 0 ? Json(build.rank) : Json()},
                      {"behind_first", build.rank > 0 ? Json(build.behind_first.change) : Json()},
                      {"reason", or_null(build.problem)}});
  }
  object["winner"] = or_null(ranking.winner.value_or(BuildLabel()).text);
}

/// The findings come last, where a terminal leaves them in sight.
std::string comparison_text(const Comparison& comparison, bool changed_only) {
  auto rows = by_importance(comparison);
  if (changed_only) {
    std::erase_if(rows, [](const ComparedRow* row) { return row->has_verdict() && !row->is_changed(); });
  }
  std::string text = printable(comparison_title(comparison)) + "\n\n";
  if (comparison.trace) text += trace_headline(*comparison.trace) + "\n\n";
  if (!rows.empty()) text += to_text(comparison_table(rows, TableDetail::brief)) + "\n";
  for (const LinkedTable& table : waterfall_tables(comparison, usual_waterfall_kernels))
    text += to_text(table.table) + "\n";
  for (const std::string& finding : comparison_findings(comparison)) text += printable(finding) + "\n";
  return text;
}

int run_compare(const CompareArguments& arguments, const std::stop_token& stop) {
  if (arguments.json && arguments.markdown)
    throw Error(ErrorKind::bad_input, "give --json or --markdown, not both");
  const Gate gate = parse_gate(arguments.fail_on);
  const SideArguments& sides = arguments.sides;
  const Dataset data = sides.load(stop);
  if (!sides.cmp_file && !has_sides(data)) {
    throw Error(
        ErrorKind::bad_input,
        fmt::format("{} has no Ref and Cmp sides. Name a second file to compare it with, choose them with "
                    "--sides, or measure two builds with 'kernelscope run --ref SIDE --cmp SIDE'",
                    sides.title()));
  }
  const Filter filter = sides.input.filter_for(data, sides.margin);
  const Comparison comparison = compare_sides(data, sides.margin, filter);
  // A row must not escape the gate by the very verdict that it is gated on.
  std::optional<Comparison> of_any_verdict;
  if (filter.tests_verdict()) of_any_verdict = compare_sides(data, sides.margin, filter.without_verdicts());
  const Comparison& gated = of_any_verdict ? *of_any_verdict : comparison;
  if (stop.stop_requested()) throw Cancelled();
  if (arguments.json) {
    Json object = comparison_json(comparison, gated);
    add_totals_json(object, comparison);
    add_ranking_json(object, rank_builds(data, sides.margin, filter));
    print_json(object);
  } else if (arguments.markdown) {
    print_output(pull_request_markdown(comparison, filter_notice(filter), leading_cause(data, comparison)));
  } else {
    print_output(comparison_text(comparison, arguments.changed_only));
    if (const std::string cause = leading_cause(data, comparison); !cause.empty())
      print_output(printable(cause) + "\n");
    for (const std::string& finding : ranking_chart(data, sides.margin, filter).findings)
      print_output(printable(finding) + "\n");
  }
  if (!comparison.mismatch.empty()) print_warning("no rows match. " + comparison.mismatch);

  const auto failures = gate_failures(gated, gate);
  if (failures.empty()) return 0;
  print_message("the gate tripped: " + join(failures, ", "));
  return static_cast<int>(ErrorKind::failed);
}

}  // namespace

Command compare_command() {
  const auto arguments = std::make_shared<CompareArguments>();
  Command command{.name = "compare",
                  .summary = "Tell which rows are faster, slower, the same or unsure",
                  .details =
                      "One file must have both sides: a run with --ref and --cmp, or an nvbench compare "
                      "table. Two files\n"
                      "are matched by benchmark and axes, and traces by kernel name or operator.\nTraces are "
                      "judged by totals: each kernel's, all kernels' and the elapsed time.\n\n"
                      "With --fail-on, the exit status is also 1 where evidence is missing: the run is "
                      "unfinished, a row failed\n"
                      "or was measured on one side only, or nothing was compared.",
                  .examples = {{"Judge a run of two builds", "compare paired.kscope"},
                               {"Fail a CI job on a slowdown of over 2%",
                                "compare main.json branch.json --margin 2% --fail-on slower"},
                               {"Turn a pasted table into a pull request comment", "compare - --markdown"}}};
  arguments->sides.add_to(command);
  command
      .add("--fail-on", arguments->fail_on,
           "Exit with 1 on any such row: slower, faster, unsure or unmatched")
      .shown_as("KIND");
  command.add("--changed", arguments->changed_only, "Leave the same and unsure rows out of the text table");
  command.add("--json", arguments->json, "Print JSON");
  command.add("--markdown", arguments->markdown, "Print a comment for a pull request");
  command.run = [arguments](const std::stop_token& stop) { return run_compare(*arguments, stop); };
  return command;
}

}  // namespace ks
