// `kernelscope import`: saves any readable files as one .kscope file.
#include <fmt/format.h>

#include <memory>

#include "app/commands/frame/command.h"
#include "app/commands/frame/input_arguments.h"
#include "app/commands/frame/terminal.h"
#include "engine/analysis/timeline/sketch.h"
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/store/store.h"

namespace ks {
namespace {

struct ImportArguments {
  InputArguments input;
  std::filesystem::path output;
};

int import_files(const ImportArguments& arguments, const std::stop_token& stop) {
  check_can_save(arguments.output);
  const Dataset data = arguments.input.load_filtered(stop);
  if (data.empty()) {
    throw Error(ErrorKind::bad_input,
                fmt::format("no measurement or dispatch is left to save; {} was not written",
                            arguments.output.string()));
  }
  save_dataset(data, arguments.output, stop, sketch_for_saving);
  print_message(fmt::format("Saved {} and {} in {}", count_of(data.measurements.size(), "measurement"),
                            count_of(data.dispatches.size(), "timeline event"), arguments.output.string()));
  return 0;
}

}  // namespace

Command import_command() {
  const auto arguments = std::make_shared<ImportArguments>();
  Command command{
      .name = "import",
      .summary = "Save any readable files as one .kscope file",
      .details =
          "A .kscope file opens much faster than the trace it came from, and can be queried with SQL.\n"
          "An earlier file of the same name is replaced only once the new one is complete.",
      .examples = {
          {"The traces of all ranks as one collection", "import traces/ -o job.kscope"},
          {"Two seconds of a huge trace", "import trace.json.gz --from 60s --to 62s -o part.kscope"}}};
  arguments->input.add_to(command);
  command.add_output(arguments->output, Argument::Writes::kscope, "The file to write").required();
  command.run = [arguments](const std::stop_token& stop) { return import_files(*arguments, stop); };
  return command;
}

}  // namespace ks
