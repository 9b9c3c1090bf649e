// `kernelscope compile`: builds workloads into the cache without running them.
#include <memory>

#include "app/commands/frame/build_arguments.h"
#include "app/commands/frame/terminal.h"
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/jobs/precompile.h"
#include "engine/store/store.h"

namespace ks {
namespace {

struct CompileArguments {
  RunRequest request;
  BuildArguments builds;
  std::filesystem::path output;
};

int compile_ahead(const CompileArguments& arguments, const std::stop_token& stop) {
  RunRequest request = arguments.builds.complete(arguments.request);
  if (request.architecture.empty() && request.backend != BackendKind::host) {
    throw Error(ErrorKind::bad_input, "give --arch, such as sm_90 or gfx90a, or --backend host");
  }
  if (!request.backend)
    request.backend = request.architecture.starts_with("gfx") ? BackendKind::hip : BackendKind::cuda;
  if (arguments.output.empty()) return precompile(request, print_message, stop) ? 0 : 1;

  check_can_save(arguments.output);
  Dataset code{"kscope"};
  if (!precompile(request, print_message, stop, &code)) return 1;
  if (code.kernel_code.empty())
    throw Error(ErrorKind::bad_input, "-o saves GPU kernels, and these workloads have none");
  for (const Fact& fact : code.provenance) print_message(fact.name + ": " + fact.value);
  save_dataset(code, arguments.output, stop);
  print_message("Saved the code of " + count_of(code.kernel_code.size(), "kernel") + " in " +
                arguments.output.string());
  return 0;
}

}  // namespace

Command compile_command() {
  const auto arguments = std::make_shared<CompileArguments>();
  Command command{
      .name = "compile",
      .summary = "Compile workloads ahead of a run; needs no GPU",
      .details = "A later run with the same compiler and cache folder starts measuring at once.",
      .examples = {{"On a cluster's login node, for H100s", "compile select_if --arch sm_90"},
                   {"Check that a kernel compiles for an MI200", "compile my_kernel.cu --arch gfx90a"},
                   {"For `explain`: what a change does to the code",
                    "compile my_kernel.cu --arch sm_90 --ref git:main -o code.kscope"}}};
  arguments->builds.add_to(command, arguments->request);
  add_backend_argument(command, arguments->request.backend, "By default it follows --arch");
  command.add_output(arguments->output, Argument::Writes::kscope,
                     "Save each kernel's resources and assembly");
  command.run = [arguments](const std::stop_token& stop) { return compile_ahead(*arguments, stop); };
  return command;
}

}  // namespace ks
