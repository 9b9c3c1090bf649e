// `kernelscope bisect`: finds the commit that made a workload slower.
#include <fmt/format.h>

#include <memory>

#include "app/commands/frame/build_arguments.h"
#include "app/commands/frame/interruption.h"
#include "app/commands/frame/job_follower.h"
#include "app/commands/frame/json_output.h"
#include "engine/analysis/stages/history.h"
#include "engine/base/shell_words.h"
#include "engine/store/store.h"

namespace ks {
namespace {

struct BisectArguments {
  RunRequest request{.mode = RunMode::bisection, .bad = "HEAD"};
  std::filesystem::path output;
  bool resume = false;
  bool json = false;
  bool quiet = false;
};

RunJob start_bisection(BisectArguments& arguments, Dataset& data, const std::stop_token& stop) {
  auto& words = arguments.request.workloads;
  if (arguments.resume && arguments.output.empty() && words.size() == 1) arguments.output = words.front();
  if (arguments.output.empty())
    throw Error(ErrorKind::bad_input, "name the file for the results: -o OUT.kscope");
  if (!arguments.resume) return RunJob::measure(arguments.request, arguments.output);
  data = read_store(arguments.output, stop);
  const RunRequest stored = data.run_request.empty() ? RunRequest() : decode_run_request(data.run_request);
  if (stored.mode != RunMode::bisection)
    throw Error(ErrorKind::bad_input, arguments.output.string() + " was not made by `kernelscope bisect`");
  print_message("Continuing: " + command_line(stored));
  return RunJob::resume(arguments.output);
}

int run_bisection(BisectArguments arguments, const std::stop_token& stop) {
  Dataset data;
  follow_run(start_bisection(arguments, data, stop), data, arguments.quiet, stop);
  if (!data.bisection) {
    if (!data.is_complete())
      print_message("Stopped. To go on: " +
                    join_shell_words({"kernelscope", "bisect", "--resume", arguments.output}));
    return interrupted_status;
  }
  const BuildChart history = history_chart(data);
  if (arguments.json) {
    print_json({{"candidates", data.bisection->candidates},
                {"change", or_null(data.bisection->change)},
                {"conclusive", data.bisection->is_conclusive},
                {"findings", history.findings}});
  } else if (!history.tables.empty()) {
    print_output(to_text(history.tables.front().table) + "\n");
  }
  for (const std::string& finding : history.findings)
    arguments.json ? print_message(finding) : print_output(printable(finding) + "\n");
  return data.bisection->is_conclusive ? 0 : static_cast<int>(ErrorKind::failed);
}

}  // namespace

Command bisect_command() {
  const auto arguments = std::make_shared<BisectArguments>();
  Command command{
      .name = "bisect",
      .summary = "Find the commit that made a workload slower",
      .details =
          "Commits are copied into the cache, so the work tree is never touched. The exit status is 1 if "
          "the\n"
          "measurements settle nothing.",
      .examples = {{"In a CCCL checkout",
                    "bisect exclusive_scan_sum -a T=I32 -a Elements=2^28 --good v3.2.0 -o scan.kscope"},
                   {"Go on after Ctrl-C", "bisect --resume scan.kscope"}}};
  add_workload_arguments(command, arguments->request);
  command.add("--good", arguments->request.good, "A revision that is fast").shown_as("REV");
  command.add("--bad", arguments->request.bad, "A later one that is slow; by default HEAD").shown_as("REV");
  command.add_output(arguments->output, Argument::Writes::kscope, "The file to write");
  add_measuring_arguments(command, arguments->request);
  command.add("--resume", arguments->resume,
              "Go on with the file's bisection. This runs the sources and prefixes that it names");
  command.add("--json", arguments->json, "Print JSON");
  command.add("-q,--quiet", arguments->quiet, "Do not print each commit as it is measured");
  command.run = [arguments](const std::stop_token& stop) { return run_bisection(*arguments, stop); };
  return command;
}

}  // namespace ks
