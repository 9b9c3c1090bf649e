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
#include "engine/base/escape.h"
#include "engine/base/shell_words.h"
#include "engine/base/stopwatch.h"
#include "engine/base/text.h"
#include "engine/model/margin.h"
#include "engine/plan/pending.h"
#include "engine/store/store.h"

namespace ks {
namespace {

struct RunArguments {
  RunRequest request;
  BuildArguments builds;
  std::filesystem::path output;
  std::vector<std::string> fail_on;
  bool is_a_against_a = false;
  bool resume = false;
  bool refine = false;
  bool quiet = false;
};

void check_gate_has_sides(const RunArguments& arguments, const RunRequest& request) {
  if (!arguments.fail_on.empty() && !request.is_comparison())
    throw Error(ErrorKind::bad_input, "--fail-on needs a run with --ref or --cmp");
}

RunJob start_new_run(const RunArguments& arguments) {
  RunRequest request = arguments.request;
  if (arguments.is_a_against_a) {
    if (arguments.builds.has_cmp())
      throw Error(ErrorKind::bad_input, "--aa measures --ref against itself, so leave --cmp out");
    request = as_a_against_a(request);
  }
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
  return arguments.resume ? RunJob::resume(arguments.output) : RunJob::refine(arguments.output);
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

int run_workloads(RunArguments arguments, const std::stop_token& stop) {
  const Gate gate = parse_gate(arguments.fail_on);
  if (arguments.resume && arguments.refine)
    throw Error(ErrorKind::bad_input, "give --resume or --refine, not both");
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
  const auto take = [&](const Dataset& batch) {
    data.append(batch);
    for (const Measurement& result : batch.measurements) {
      if (!arguments.quiet || is_failure(result)) print_result(result);
    }
  };
  follow_job(continues ? continue_run(arguments, data) : start_new_run(arguments), take, stop);
  const auto device_name = data.devices.empty() ? "" : " on " + data.devices.front().name;
  print_message(fmt::format("{}{} in {:.1f} s", outcome_counts(data), device_name, wall_time.seconds()));
  if (stop.stop_requested()) {
    if (!data.is_complete())
      print_message("Stopped. To go on: " +
                    join_shell_words({"kernelscope", "run", "--resume", arguments.output}));
    return interrupted_status;
  }

  bool has_failed = std::ranges::any_of(data.measurements, is_failure);
  if (has_sides(data)) {
    const Comparison comparison = compare_sides(data);
    for (const std::string& finding : comparison_findings(comparison))
      print_output(printable(finding) + "\n");
    const auto reasons = gate_failures(comparison, gate);
    if (!reasons.empty()) print_message("the gate tripped: " + join(reasons, ", "));
    has_failed = has_failed || !reasons.empty();
  }
  return has_failed ? static_cast<int>(ErrorKind::failed) : 0;
}

void add_measuring_arguments(Command& command, RunRequest& request) {
  add_backend_argument(command, request.backend, "By default a GPU if there is one, else the CPU");
  command.add("--device", request.devices, "The device's number. Repeat it to share the sweep");
  command
      .add("--via", request.via,
           "Start the runner behind this prefix, such as 'ssh HOST'. Repeat it to share the sweep")
      .shown_as("PREFIX");
  command
      .add_parsed(
          "--margin", [&request](const std::string& text) { request.margin = parse_margin(text); },
          "The smallest change that counts; by default 1%,0.5us")
      .shown_as("MARGIN");
  command.add("--only-changed", request.only_changed,
              "Skip what has identical code and launches on both sides");
  command.add("--hot", request.hot, "Measure with a warm cache");
  command.add("--max-time", request.max_time_s, "The most that an undecided configuration may take")
      .shown_as("SECONDS");
  command
      .add("--timeout", request.timeout_s, "When a kernel counts as hung, or a runner as lost; by default 60")
      .shown_as("SECONDS");
  command.add("--seed", request.seed, "For the inputs, the buffers' places and the order of rounds");
}

}  // namespace

Command run_command() {
  const auto arguments = std::make_shared<RunArguments>();
  Command command{
      .name = "run",
      .summary = "Measure a sweep, or two builds against each other",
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
          {"Share a sweep between two machines",
           "run select_if --via 'ssh gpu1' --via 'ssh gpu2' -o out.kscope"},
          {"Finish an interrupted run", "run --resume out.kscope"}}};
  arguments->builds.add_to(command, arguments->request);
  command.add_output(arguments->output, Argument::Writes::kscope, "The file to write");
  command.add("--aa", arguments->is_a_against_a,
              "Measure one build against itself, to see the machine's noise floor");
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
