// The list of commands. NAME_command() is defined in NAME_command.cpp.
#include "app/commands/frame/command.h"

#define KS_COMMAND(name)           \
  extern Command name##_command(); \
  commands.push_back(name##_command())

namespace ks {

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  KS_COMMAND(list);
  KS_COMMAND(run);
  KS_COMMAND(bisect);
  KS_COMMAND(record);
  KS_COMMAND(compile);
  KS_COMMAND(import);
  KS_COMMAND(info);
  KS_COMMAND(kernels);
  KS_COMMAND(breakdown);
  KS_COMMAND(impact);
  KS_COMMAND(compare);
  KS_COMMAND(explain);
  KS_COMMAND(report);
  KS_COMMAND(export);
  KS_COMMAND(doctor);
  KS_COMMAND(install_runner);
  KS_COMMAND(completion);
  return commands;
}

}  // namespace ks
