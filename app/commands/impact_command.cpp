// `kernelscope impact`: time ratios along one axis, with all other axes matched.
#include <memory>

#include "app/commands/frame/command.h"
#include "app/commands/frame/input_arguments.h"
#include "app/commands/frame/json_output.h"
#include "app/commands/frame/terminal.h"
#include "engine/analysis/compare/evidence.h"
#include "engine/analysis/impact/impact_findings.h"
#include "engine/analysis/impact/impact_summary.h"
#include "engine/base/error.h"
#include "engine/base/escape.h"

namespace ks {
namespace {

struct ImpactArguments {
  InputArguments input;
  ImpactQuery query{.axis = std::string(offset_axis)};
  bool json = false;
};

Json impact_outliers_json(const ImpactGroup& group, const Dataset& data) {
  Json outliers = Json::array();
  for (const ImpactPoint& point : group.points) {
    if (!group.box.is_outlier(point.ratio)) continue;
    outliers.push_back(
        {{"ratio", point.ratio}, {"axes", axes_json(data.measurements[index_of(point.measurement)].axes)}});
  }
  return outliers;
}

Json correctness_json(const Correctness& correctness) {
  Json entries = Json::array();
  for (const CorrectnessRow& row : correctness.rows) {
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      const CorrectnessCell& cell = row.cells[i];
      if (cell.tallies.empty()) continue;
      entries.push_back({{"benchmark", row.benchmark},
                         {"value", correctness.values[i]},
                         {"passed", cell.count(Check::passed)},
                         {"wrong", cell.count(Check::wrong)},
                         {"not_checked", cell.count(Check::not_checked)},
                         {"does_not_fit", cell.count(Check::does_not_fit)},
                         {"refused", cell.count(Check::refused)},
                         {"converted", cell.count(Check::converted)},
                         {"skipped", cell.count(Check::skipped)},
                         {"not_compiled", cell.count(Check::not_compiled)},
                         {"crashed", cell.count(Check::crashed)},
                         {"largest_verified_size", or_null(cell.largest_verified_size)}});
    }
  }
  return entries;
}

Json impact_json(const Impact& impact, const Correctness& correctness, const Dataset& data) {
  Json groups = Json::array();
  Json absent = Json::array();
  for (const ImpactRow& row : impact.rows) {
    for (const ImpactGroup& group : row.groups) {
      Json entry{{"benchmark", row.benchmark}, {"value", group.value}};
      if (!impact.query.split.empty()) entry["split_value"] = or_null(row.split_value);
      if (group.points.empty()) {
        entry["reason"] = group.absence;
        absent.push_back(std::move(entry));
        continue;
      }
      const BoxSummary& box = group.box;
      entry.update({{"n", group.points.size()},
                    {"min", box.min},
                    {"q1", box.q1},
                    {"median", box.median},
                    {"q3", box.q3},
                    {"max", box.max},
                    {"outliers", impact_outliers_json(group, data)}});
      groups.push_back(std::move(entry));
    }
  }
  return {{"complete", data.is_complete()},
          {"axis", impact.query.axis},
          {"baseline", impact.query.baseline},
          {"split", or_null(impact.query.split)},
          {"overlay_note", or_null(impact.overlay_note)},
          {"groups", groups},
          {"without_ratios", absent},
          {"correctness", correctness_json(correctness)}};
}

void print_impact(const Impact& impact, const Correctness& correctness, const Dataset& data) {
  Table ratios = impact_table(impact).table;
  ratios.title = impact_title(impact);
  std::string text = ratios.rows.empty() ? "" : to_text(ratios) + "\n";
  if (correctness.says_anything()) text += to_text(correctness_table(correctness).table) + "\n";
  const Table reasons = reasons_table(correctness).table;
  if (!reasons.rows.empty()) text += to_text(reasons) + "\n";
  // Beside the findings, where a terminal leaves it in sight.
  if (!data.is_complete()) text += unfinished_notice(data) + "\n";
  for (const std::string& finding : impact_findings(impact, correctness)) text += printable(finding) + "\n";
  print_output(text);
}

int run_impact(const ImpactArguments& arguments, const std::stop_token& stop) {
  const Dataset data = arguments.input.load(stop);
  if (data.measurements.empty()) {
    throw Error(ErrorKind::bad_input,
                "the data holds no benchmark results; for a trace, try 'kernelscope kernels'");
  }
  const Filter& filter = arguments.input.filter;
  const Impact impact = analyse_impact(data, arguments.query, filter);
  const Correctness correctness = analyse_correctness(data, impact.query.axis, filter);
  const std::string missing = impact_missing_data(impact, data, filter);
  if (!missing.empty()) print_warning("no ratios. " + missing);
  if (arguments.json) {
    print_json(impact_json(impact, correctness, data));
  } else {
    print_impact(impact, correctness, data);
  }
  return 0;
}

}  // namespace

Command impact_command() {
  const auto arguments = std::make_shared<ImpactArguments>();
  Command command{
      .name = "impact",
      .summary = "Time ratios along one axis, with all other axes matched",
      .details =
          "A ratio is time(value) / time(baseline) on the same device and build. Where a run measured the "
          "two\n"
          "in interleaved rounds, it is the median of the rounds' ratios. A result that is wrong, or whose\n"
          "offset type the library refused or converted, gives no ratio and is listed with its reason.\n"
          "Benchmark, Device and Build (or Side) work as axes too, where the data has more than one.",
      .examples = {{"What each offset type costs", "impact run.kscope"},
                   {"The same for each size", "impact run.kscope --split Elements"},
                   {"What working in place costs", "impact run.kscope --axis IsInPlace --baseline false"}}};
  arguments->input.add_to(command);
  command.add("--axis", arguments->query.axis, "The axis to compare along (default: OffsetT)")
      .shown_as("AXIS");
  command.add("--baseline", arguments->query.baseline, "The value to divide by (default: I32, or the first)")
      .shown_as("VALUE");
  command
      .add("--split", arguments->query.split,
           "Summarise each value of this axis apart, or none (default: Device or File, where a benchmark has "
           "several)")
      .shown_as("AXIS");
  command
      .add_parsed(
          "--configurations",
          [=](const std::string& text) { arguments->query.has_all_configurations = text == "all"; },
          "Split by device or file: count what all of them measured (default), or all")
      .one_of({"common", "all"});
  command.add("--json", arguments->json, "Print one JSON object");
  command.run = [=](const std::stop_token& stop) { return run_impact(*arguments, stop); };
  return command;
}

}  // namespace ks
