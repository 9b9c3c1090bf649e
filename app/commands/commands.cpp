// The list of commands. NAME_command() is defined in NAME_command.cpp.
#include "app/commands/frame/command.h"

#define KS_COMMAND(name)           \
  extern Command name##_command(); \
  commands.push_back(name##_command())

namespace ks {

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  // Measuring
  KS_COMMAND(list);
  KS_COMMAND(run);
  KS_COMMAND(record);
  KS_COMMAND(compile);

  // Reading
  KS_COMMAND(import);
  KS_COMMAND(info);

  // Analysing
  KS_COMMAND(kernels);
  KS_COMMAND(impact);

  // Comparing
  KS_COMMAND(compare);
  KS_COMMAND(report);

  // Drawing
  KS_COMMAND(export);

  // Setting up
  KS_COMMAND(doctor);
  KS_COMMAND(completion);
  return commands;
}

}  // namespace ks
