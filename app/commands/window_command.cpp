#include "app/commands/window_command.h"

#include <memory>

#include "app/commands/frame/input_arguments.h"
#include "app/commands/frame/terminal.h"
#include "app/window/run_window.h"
#include "engine/base/environment.h"
#include "engine/base/error.h"

namespace ks {
namespace {

struct WindowArguments {
  InputArguments input;
  bool version = false;
};

/// Qt would abort with a message about plugins.
void require_display() {
  for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
    if (environment_value(variable)) return;
  }
  throw Error(ErrorKind::unavailable,
              "there is no display for the window: neither DISPLAY nor WAYLAND_DISPLAY is set.\n"
              "The commands need none. Try 'kernelscope info FILE', 'kernelscope report FILE -o report.html' "
              "or 'kernelscope --help'.");
}

}  // namespace

Command window_command(int argc, char** argv) {
  const auto arguments = std::make_shared<WindowArguments>();
  Command command{
      .summary =
          "KernelScope measures, compares and traces GPU kernels. With no command, it opens the window.",
      .details =
          "'kernelscope COMMAND --help' describes a command.\n\n"
          "Exit status: 0 done, even with warnings; 1 a --fail-on gate tripped, or a workload failed or\n"
          "gave a wrong result; 2 bad usage or unreadable input; 3 the back end, device, compiler or\n"
          "display is missing; 130 interrupted.",
      .examples = {{"Open a trace in the window", "trace.json.gz"},
                   {"Measure a workload", "run select_if -o run.kscope"},
                   {"See what each offset type costs", "impact run.kscope"}}};
  command.add("FILE", arguments->input.files, "Files or folders to open, or - for stdin");
  arguments->input.add_load_options_to(command);
  command.add("--version", arguments->version, "Print the version");
  command.run = [=](const std::stop_token&) {
    if (arguments->version) {
      print_output("kernelscope " KS_VERSION "\n");
      return 0;
    }
    require_display();
    return run_window(argc, argv, arguments->input.files, arguments->input.options);
  };
  return command;
}

}  // namespace ks
