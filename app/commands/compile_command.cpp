// `kernelscope compile`: builds workloads into the cache without running them.
#include <memory>

#include "app/commands/frame/build_arguments.h"
#include "app/commands/frame/terminal.h"
#include "engine/base/error.h"
#include "engine/catalog/catalog.h"
#include "engine/jobs/precompile.h"

namespace ks {
namespace {

struct CompileArguments {
  RunRequest request;
  std::string architecture;
};

int compile_ahead(CompileArguments arguments, const std::stop_token& stop) {
  std::string& backend = arguments.request.backend;
  if (arguments.architecture.empty() && backend != "host") {
    throw Error(ErrorKind::bad_input, "give --arch, such as sm_90 or gfx90a, or --backend host");
  }
  if (backend == "auto") backend = arguments.architecture.starts_with("gfx") ? "hip" : "cuda";
  return precompile(arguments.request, arguments.architecture, print_message, stop) ? 0 : 1;
}

}  // namespace

Command compile_command() {
  const auto arguments = std::make_shared<CompileArguments>();
  Command command{
      .name = "compile",
      .summary = "Compile workloads ahead of a run; needs no GPU",
      .details = "A later run with the same compiler and cache folder starts measuring at once.",
      .examples = {{"On a cluster's login node, for H100s", "compile select_if --arch sm_90"},
                   {"Check that a kernel compiles for an MI200", "compile my_kernel.cu --arch gfx90a"}}};
  add_build_arguments(command, arguments->request);
  command.add("--backend", arguments->request.backend, "By default it follows --arch").one_of(all_backends);
  command.add("--arch", arguments->architecture, "The GPU architecture, such as sm_90 or gfx90a")
      .shown_as("NAME");
  command.run = [arguments](const std::stop_token& stop) { return compile_ahead(*arguments, stop); };
  return command;
}

}  // namespace ks
