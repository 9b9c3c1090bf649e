// `kernelscope doctor`: says what is missing for each back end, and tries the best one out.
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "app/commands/frame/build_arguments.h"
#include "app/commands/frame/command.h"
#include "app/commands/frame/job_follower.h"
#include "app/commands/frame/terminal.h"
#include "engine/base/escape.h"
#include "engine/base/files.h"
#include "engine/base/locations.h"
#include "engine/compile/toolchain.h"
#include "engine/inspect/disassembler.h"
#include "engine/jobs/inquiries.h"

namespace ks {
namespace {

struct DoctorArguments {
  std::optional<BackendKind> backend;
  std::string via;
};

void print_finding(bool is_good, std::string_view text) {
  print_output(fmt::format("  {:<8} {}\n", is_good ? "ok" : "MISSING", printable(text)));
}

void examine_toolchain(BackendKind backend) {
  try {
    const Toolchain tools = find_toolchain(backend, backend == BackendKind::cuda ? "sm_90" : "gfx90a");
    print_finding(true, fmt::format("{} ({})", tools.name, tools.compiler.string()));
    if (backend == BackendKind::host) return;
    const bool has_tracer = tools.tracing_flags().has_value();
    print_finding(
        has_tracer,
        fmt::format("{}{}", backend == BackendKind::cuda ? "CUPTI" : "rocprofiler-sdk",
                    has_tracer ? "" : "; without it the timeline shows whole launches, not kernels"));
    const Disassembler disassembler(backend, tools.root);
    const auto& program = disassembler.program();
    print_finding(
        program.has_value(),
        program ? program->string() : disassembler.advice() + ". Without it `explain` has no assembly");
  } catch (const Error& error) {
    print_finding(false, error.what());
  }
}

/// A copy, a scan, a selection and a sort, each checked against its reference.
bool passes_self_check(BackendKind backend, const std::string& via, const std::stop_token& stop) {
  RunRequest request{.workloads = {"copy", "exclusive_scan_sum", "select_if", "radix_sort_keys"},
                     .axes = {"T=I32", "OffsetT=I32,U64", "IsInPlace=false", "Entropy=1",
                              backend == BackendKind::host ? "Elements=65537" : "Elements=2^24+1"},
                     .backend = backend};
  if (!via.empty()) request.via = {via};
  const TemporaryFolder folder;
  Dataset data;
  print_output(fmt::format("\nSelf-check on {}\n", to_string(backend)));
  const auto take = [&](const Dataset& batch) {
    data.append(batch);
    std::ranges::for_each(batch.measurements, print_result);
  };
  follow_job(RunJob::measure(request, folder / "check.kscope"), take, stop);
  if (stop.stop_requested()) throw Cancelled();

  for (const Fact& fact : data.provenance) {
    const std::string line = fmt::format("{}: {}", fact.name, fact.value);
    fact.name == counter_fact ? print_finding(!fact.value.starts_with(no_counters), line)
                              : print_output(fmt::format("  {}\n", printable(line)));
  }
  const auto verified = std::ranges::count(data.measurements, true, &Measurement::verified);
  const auto failed = std::ranges::count_if(data.measurements, is_failure);
  const bool has_passed = verified > 0 && failed == 0 && !data.dispatches.empty();
  print_output(fmt::format("{}: {} results verified, {} failed, {} intervals traced\n",
                           has_passed ? "Passed" : "FAILED", verified, failed, data.dispatches.size()));
  return has_passed;
}

int examine_machine(const DoctorArguments& arguments, const std::stop_token& stop) {
  const protocol::Devices found = probe_runner(arguments.via, stop);
  print_output(fmt::format("KernelScope {} on {}\n", KS_VERSION, printable(found.host_name)));
  if (arguments.via.empty())
    print_output(fmt::format("Compiled workloads are kept in {}\n", cache_folder().string()));
  for (BackendKind backend : all_backends) {
    print_output(fmt::format("\n{}\n", to_string(backend)));
    for (const auto& device : found.devices) {
      if (device.backend == backend)
        print_finding(true, fmt::format("device {}: {} {}", device.index, device.name, device.architecture));
    }
    for (const auto& missing : found.missing) {
      if (missing.backend == backend) print_finding(false, missing.reason);
    }
    if (arguments.via.empty()) examine_toolchain(backend);
  }
  const BackendKind backend = arguments.backend.value_or(found.devices.at(0).backend);
  return passes_self_check(backend, arguments.via, stop) ? 0 : 1;
}

}  // namespace

Command doctor_command() {
  const auto arguments = std::make_shared<DoctorArguments>();
  Command command{
      .name = "doctor",
      .summary = "Explain missing drivers, compilers and libraries, and run a short self-check",
      .details = "The self-check compiles, runs, traces and verifies four workloads, in about a minute.",
      .examples = {{"Check an AMD GPU", "doctor --backend hip"},
                   {"Check a cluster node", "doctor --via 'srun --gpus=1'"}}};
  add_backend_argument(command, arguments->backend, "The back end to try; by default a GPU if there is one");
  command.add("--via", arguments->via, "Examine the runner behind this prefix").shown_as("PREFIX");
  command.run = [arguments](const std::stop_token& stop) { return examine_machine(*arguments, stop); };
  return command;
}

}  // namespace ks
