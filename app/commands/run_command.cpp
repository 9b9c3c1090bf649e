// `kernelscope run`: measures a sweep, or two builds against each other, into a file.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>

#include "app/commands/frame/build_arguments.h"
#include "app/commands/frame/interruption.h"
#include "app/commands/frame/job_follower.h"
#include "app/commands/frame/terminal.h"
#include "engine/analysis/compare/findings.h"
#include "engine/analysis/compare/gate.h"
#include "engine/analysis/stages/history.h"
#include "engine/analysis/stages/ranking_chart.h"
#include "engine/base/escape.h"
#include "engine/base/shell_words.h"
#include "engine/base/stopwatch.h"
#include "engine/base/text.h"
#include "engine/model/leading_stage.h"
#include "engine/plan/pending.h"
#include "engine/store/store.h"

namespace ks {
namespace {

struct RunArguments {
  RunRequest request;
  BuildArguments builds;
  std::filesystem::path output;
  std::vector<std::string> fail_on;
  std::string baseline;
  bool is_a_against_a = false;
  bool watch = false;
  bool resume = false;
  bool refine = false;
  bool quiet = false;
};

void check_gate_has_sides(const RunArguments& arguments, const RunRequest& request) {
  if (!arguments.fail_on.empty() && !request.is_comparison() && request.mode == RunMode::once)
    throw Error(ErrorKind::bad_input, "--fail-on needs a run with --ref or --cmp");
}

RunJob start_new_run(const RunArguments& arguments) {
  RunRequest request = arguments.request;
  if (arguments.is_a_against_a) {
    if (arguments.builds.has_cmp())
      throw Error(ErrorKind::bad_input, "--aa measures --ref against itself, so leave --cmp and --build out");
    request = as_a_against_a(request);
  }
  if (arguments.watch && std::exchange(request.mode, RunMode::watch) == RunMode::ranking)
    throw Error(ErrorKind::bad_input,
                "--watch compares one build with Ref, so give --ref and --cmp in place of --build");
  check_gate_has_sides(arguments, request);
  return RunJob::measure(request, arguments.output);
}

RunJob continue_run(const RunArguments& arguments, const Dataset& stored) {
  if (!stored.run_request.empty()) {
    const RunRequest request = decode_run_request(stored.run_request);
    check_gate_has_sides(arguments, request);
    print_message("Continuing: " + command_line(request));
  }
  if (arguments.request != RunRequest() || arguments.is_a_against_a)
    print_warning("the file's own workloads and options apply, and the ones given now do not");
  return arguments.resume ? RunJob::resume_against(arguments.output, {arguments.baseline})
                          : RunJob::refine(arguments.output);
}

std::string outcome_counts(const Dataset& data) {
  std::map<Outcome, std::size_t> counts;
  for (const Measurement& result : data.measurements) ++counts[result.outcome];
  std::vector<std::string> parts;
  for (const auto& [outcome, count] : counts) {
    std::string words(to_string(outcome));
    std::ranges::replace(words, '_', ' ');
    parts.push_back(fmt::format("{} {}", count, words));
    if (outcome != Outcome::measured) continue;
    parts.back() +=
        fmt::format(" ({} verified)", std::ranges::count(data.measurements, true, &Measurement::verified));
  }
  return parts.empty() ? "Nothing measured" : join(parts, ", ");
}

/// False if a workload failed or the gate tripped. Of a run in stages, the last word counts.
bool print_conclusion(const Dataset& data, const Gate& gate) {
  const auto counts = [&, stage = leading_stage(data)](const Measurement& result) {
    return is_failure(result) && !data.bisection && (result.stage == stage || data.is_rematch(result));
  };
  const bool has_failed = std::ranges::any_of(data.measurements, counts) || !unjudged_attempt(data).empty() ||
                          (data.bisection && !data.bisection->is_conclusive);
  if (!has_sides(data) || (data.builds.size() == 1 && data.stages.empty())) return !has_failed;
  const Comparison comparison = compare_sides(data);
  std::vector<std::string> findings = comparison_findings(comparison);
  if (!data.stages.empty()) {
    const BuildChart chart = data.has_stage(StageKind::race) ? ranking_chart(data) : history_chart(data);
    if (!chart.tables.empty()) print_output(to_text(chart.tables.front().table) + "\n");
    findings = chart.findings;
  }
  for (const std::string& finding : findings) print_output(printable(finding) + "\n");
  const auto reasons = gate_failures(comparison, gate);
  if (!reasons.empty()) print_message("the gate tripped: " + join(reasons, ", "));
  return !has_failed && reasons.empty();
}

int run_workloads(RunArguments arguments, const std::stop_token& stop) {
  const Gate gate = parse_gate(arguments.fail_on);
  if (arguments.resume && arguments.refine)
    throw Error(ErrorKind::bad_input, "give --resume or --refine, not both");
  if (!arguments.baseline.empty() && !arguments.resume)
    throw Error(ErrorKind::bad_input, "--baseline names an attempt of the watch that --resume goes on with");
  arguments.request = arguments.builds.complete(arguments.request);
  auto& words = arguments.request.workloads;
  const bool continues = arguments.resume || arguments.refine;
  if (continues && arguments.output.empty() && words.size() == 1)
    arguments.output = std::exchange(words, {}).front();
  if (arguments.output.empty())
    throw Error(ErrorKind::bad_input, "name the file for the results: -o OUT.kscope");

  const Stopwatch wall_time;
  Dataset data = continues ? read_store(arguments.output, stop) : Dataset();
  settle_pending(data, arguments.output);
  follow_run(continues ? continue_run(arguments, data) : start_new_run(arguments), data, arguments.quiet,
             stop);
  const auto device_name = data.devices.empty() ? "" : " on " + data.devices.front().name;
  print_message(fmt::format("{}{} in {:.1f} s", outcome_counts(data), device_name, wall_time.seconds()));
  // Ctrl-C between two attempts is how a watch ends.
  const bool has_watched = data.has_stage(StageKind::attempt) && data.is_complete();
  if (stop.stop_requested() && !has_watched) {
    if (!data.is_complete())
      print_message("Stopped. To go on: " +
                    join_shell_words({"kernelscope", "run", "--resume", arguments.output}));
    return interrupted_status;
  }
  return print_conclusion(data, gate) ? 0 : static_cast<int>(ErrorKind::failed);
}

}  // namespace

Command run_command() {
  const auto arguments = std::make_shared<RunArguments>();
  Command command{
      .name = "run",
      .summary = "Measure a sweep, or builds against each other",
      .details =
          "Each result is checked, and is in the file before it is printed. Ctrl-C keeps what is measured.\n"
          "The exit status is 1 if a workload gave a wrong result, crashed or did not compile.",
      .examples = {
          {"What do 64-bit offsets cost?", "run select_if -a T=I8,I32 -o offsets.kscope"},
          {"Is my CCCL work tree slower than main?",
           "run radix_sort_keys --cccl ~/cccl --ref git:main -o diff.kscope"},
          {"Does a flag speed up my own kernel?", "run saxpy.cu --cmp flags:-DUNROLL=4 -o diff.kscope"},
          {"Is the new build of a benchmark program slower?",
           "run --ref exec:old/bench --cmp exec:new/bench -o diff.kscope"},
          {"Judge each save against the code as it is now", "run saxpy.cu --watch -o attempts.kscope"},
          {"Which value of a macro is fastest?",
           "run saxpy.cu --build 'unroll=flags:-DUNROLL=[1,2,4,8]' -o ranking.kscope"},
          {"Share a sweep between two machines",
           "run select_if --via 'ssh gpu1' --via 'ssh gpu2' -o out.kscope"},
          {"Finish an interrupted run", "run --resume out.kscope"}}};
  arguments->builds.add_to(command, arguments->request);
  command.add_output(arguments->output, Argument::Writes::kscope, "The file to write");
  command.add("--aa", arguments->is_a_against_a,
              "Measure one build against itself, to see the machine's noise floor");
  command.add("--watch", arguments->watch,
              "Measure again at each save, until Ctrl-C. Without --ref, Ref is the code as it is now");
  command
      .add("--baseline", arguments->baseline,
           "With --resume: the attempt that a watch takes as Ref from now on")
      .shown_as("ATTEMPT");
  add_measuring_arguments(command, arguments->request);
  command.add("--fail-on", arguments->fail_on, "Exit with 1 if a row has this verdict, as 'compare' does")
      .shown_as("VERDICT");
  command.add("--resume", arguments->resume,
              "Measure what the file lacks. This runs the sources and prefixes that it names");
  command.add("--refine", arguments->refine,
              "Like --resume, but measure the file's unsure rows ten times as long");
  command.add("-q,--quiet", arguments->quiet, "Print only the results that failed");
  command.run = [arguments](const std::stop_token& stop) { return run_workloads(*arguments, stop); };
  return command;
}

}  // namespace ks
