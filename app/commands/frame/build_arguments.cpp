#include "app/commands/frame/build_arguments.h"

#include "app/commands/frame/terminal.h"
#include "engine/base/enum_names.h"
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/model/margin.h"
#include "engine/plan/named_builds.h"

namespace ks {

void add_workload_arguments(Command& command, RunRequest& request) {
  command
      .add("WORKLOAD", request.workloads,
           "A built-in workload (see 'kernelscope list'), a source or a Python file")
      .may_be_path();
  command
      .add("-a,--axis", request.axes,
           "Values of an axis: T=I32,I64, Elements=2^20 or 'Elements[pow2]=[16:28:4]'")
      .shown_as("AXIS=V,V");
  command.add("--cccl,--rocprim", request.library, "Build against these headers in place of the toolkit's")
      .shown_as("DIR")
      .may_be_path();
  command.add("-I,--include", request.include_folders, "A folder of headers for every build")
      .shown_as("DIR")
      .may_be_path();
  command.add("--arch", request.architecture, "The GPU architecture to compile for, such as sm_90a or gfx90a")
      .shown_as("NAME");
  command.add("--source-lines", request.source_lines,
              "Compile a second time, so that the assembly has source lines");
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
  add_counters_argument(command, request.counters,
                        "Hardware counters: for the rows that differ most, for all that differ, or none");
}

void BuildArguments::add_to(Command& command, RunRequest& request) {
  add_workload_arguments(command, request);
  command
      .add("--ref", ref_,
           "The reference build: a folder of headers, a source file, git:REV, flags:-DNAME=1 or exec:COMMAND")
      .shown_as("SIDE")
      .may_be_path();
  command.add("--cmp", cmp_, "The build to compare with it. Repeat either option to combine parts")
      .shown_as("SIDE")
      .may_be_path();
  command
      .add("--build", named_,
           "One of many builds to rank. Parts of one name combine, and a macro may have a range: "
           "'items=flags:-DITEMS=[4:16:4]'")
      .shown_as("NAME=SIDE");
}

RunRequest BuildArguments::complete(RunRequest request) const {
  for (const std::string& warning : override_warnings(ref_label, ref_)) print_warning(warning);
  for (const std::string& warning : override_warnings(cmp_label, cmp_)) print_warning(warning);
  request.builds = parse_sides(ref_, cmp_);
  if (named_.empty()) return request;
  if (request.is_comparison())
    throw Error(ErrorKind::bad_input, "give --build, or --ref and --cmp; the first --build is the baseline");
  request.builds = parse_named_builds(named_);
  // One build has nothing to be ranked against, and is a plain run under a name.
  if (request.is_comparison()) request.mode = RunMode::ranking;
  return request;
}

void add_counters_argument(Command& command, CounterUse& use, std::string help) {
  const auto choose = [&use](const std::string& name) {
    use = enum_named<CounterUse>(counter_use_names, to_lower(name)).value_or(CounterUse::automatic);
  };
  command.add_parsed("--counters", choose, std::move(help))
      .one_of({counter_use_names.begin(), counter_use_names.end()});
}

void add_backend_argument(Command& command, std::optional<BackendKind>& backend, std::string help) {
  auto names = backend_names();
  names.emplace(names.begin(), automatic_backend);
  command
      .add_parsed(
          "--backend", [&backend](const std::string& name) { backend = parse_backend(name); },
          std::move(help))
      .one_of(std::move(names));
}

}  // namespace ks
