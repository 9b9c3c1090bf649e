// `kernelscope install-runner`: puts the runner on a machine that lacks it.
#include <fmt/format.h>

#include <memory>

#include "app/commands/frame/command.h"
#include "app/commands/frame/terminal.h"
#include "engine/jobs/runner_install.h"

namespace ks {

Command install_runner_command() {
  const auto via = std::make_shared<std::string>();
  Command command{.name = "install-runner",
                  .summary = "Put the runner on a machine that ssh reaches",
                  .details = fmt::format("It goes into ~/{} there, where --via looks if PATH has none.",
                                         installed_runner_folder),
                  .examples = {{"Before the first run on a server", "install-runner --via 'ssh gpu-box'"}}};
  command.add("--via", *via, "Such as 'ssh HOST'").shown_as("PREFIX").required();
  command.run = [via](const std::stop_token& stop) {
    install_runner(*via, stop);
    print_message(fmt::format("The runner is in ~/{} there.", installed_runner_folder));
    return 0;
  };
  return command;
}

}  // namespace ks
