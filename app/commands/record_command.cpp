// `kernelscope record`: the kernels of an unmodified program.
#include <fmt/format.h>

#include <memory>

#include "app/commands/frame/build_arguments.h"
#include "app/commands/frame/command.h"
#include "app/commands/frame/job_follower.h"
#include "app/commands/frame/terminal.h"

namespace ks {
namespace {

struct RecordArguments {
  std::vector<std::string> program;
  std::filesystem::path output;
  bool host = false;
  CounterUse counters = CounterUse::automatic;
};

}  // namespace

Command record_command() {
  const auto arguments = std::make_shared<RecordArguments>();
  Command command{
      .name = "record",
      .summary = "Trace the kernels of an unmodified program",
      .details =
          "Uses CUPTI on NVIDIA GPUs and rocprofv3 on AMD's. Child processes are traced too. The\n"
          "program keeps the terminal, and must not run a profiler of its own.",
      .examples = {{"Trace a training step", "record -o step.kscope -- python train.py --steps 10"},
                   {"Find out why the GPU waits", "record --host -o step.kscope -- python train.py"}}};
  command.add("PROGRAM", arguments->program, "The program and its arguments, after --").required();
  command.add_output(arguments->output, Argument::Writes::kscope, "The file to write").required();
  command.add("--host", arguments->host,
              "Also trace runtime calls, launch latency and NVTX ranges, which slows each call");
  add_counters_argument(command, arguments->counters, "With off, DRAM bandwidth is not measured");
  command.run = [arguments](const std::stop_token& stop) {
    follow_job(
        RunJob::record(arguments->program, arguments->output,
                       arguments->host ? RecordScope::host : RecordScope::device, arguments->counters),
        [](const Dataset&) {}, stop);
    if (!stop.stop_requested()) print_message(fmt::format("Recorded in {}", arguments->output.string()));
    return 0;
  };
  return command;
}

}  // namespace ks
