#include "app/commands/frame/build_arguments.h"

#include "app/commands/frame/terminal.h"

namespace ks {

void BuildArguments::add_to(Command& command, RunRequest& request) {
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
  command
      .add("--ref", ref_,
           "The reference build: a folder of headers, a source file, git:REV, flags:-DNAME=1 or exec:COMMAND")
      .shown_as("SIDE")
      .may_be_path();
  command.add("--cmp", cmp_, "The build to compare with it. Repeat either option to combine parts")
      .shown_as("SIDE")
      .may_be_path();
}

RunRequest BuildArguments::complete(RunRequest request) const {
  for (const std::string& warning : override_warnings(ref_label, ref_)) print_warning(warning);
  for (const std::string& warning : override_warnings(cmp_label, cmp_)) print_warning(warning);
  request.builds = parse_sides(ref_, cmp_);
  return request;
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
