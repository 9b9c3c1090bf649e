#include "app/commands/frame/command_line.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <csignal>

#include "app/commands/frame/closest_word.h"
#include "app/commands/frame/interruption.h"
#include "app/commands/frame/parser.h"
#include "app/commands/frame/terminal.h"
#include "app/commands/window_command.h"
#include "engine/base/error.h"

namespace ks {
namespace {

Parsed parse_with_hint(const Command& command, const std::vector<std::string>& words) {
  try {
    return parse_arguments(command, words);
  } catch (const Error& error) {
    throw Error(error.kind(), fmt::format("{}\nSee 'kernelscope {}{}--help'.", error.what(), command.name,
                                          command.name.empty() ? "" : " "));
  }
}

/// A bare word that names no file was most likely meant as a command.
void refuse_mistyped_command(const std::string& word, const std::vector<Command>& commands) {
  std::error_code ignored;
  if (word.starts_with('-') || word.find_first_of("./") != std::string::npos ||
      std::filesystem::exists(word, ignored)) {
    return;
  }
  std::vector<std::string> names;
  names.reserve(commands.size());
  for (const Command& command : commands) names.push_back(command.name);
  const auto meant = closest_word(word, names);
  throw Error(ErrorKind::bad_input,
              fmt::format("'{}' is neither a command nor a file; {}", word,
                          meant ? fmt::format("did you mean '{}'?", *meant)
                                : fmt::format("the commands are {}", fmt::join(names, ", "))));
}

int choose_and_run(int argc, char** argv) {
  std::vector<std::string> words(argv + 1, argv + argc);
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  if (!words.empty()) {
    const auto commands = all_commands();
    const auto command = std::ranges::find(commands, words.front(), &Command::name);
    if (command != commands.end()) {
      if (parse_with_hint(*command, {words.begin() + 1, words.end()}) == Parsed::help_printed) return 0;
      const Interruption interruption;
      return command->run(interruption.token());
    }
    refuse_mistyped_command(words.front(), commands);
  }
  const Command window = window_command(argc, argv);
  return parse_with_hint(window, words) == Parsed::help_printed ? 0 : window.run({});
}

}  // namespace

int run_command_line(int argc, char** argv) {
  // A file size limit then fails a write, as a full disk does. Child programs would inherit SIG_IGN.
  std::signal(SIGXFSZ, [](int) {});
  try {
    return choose_and_run(argc, argv);
  } catch (const Cancelled&) {
    print_message("kernelscope: interrupted");
    return interrupted_status;
  } catch (const Error& error) {
    print_message(fmt::format("kernelscope: {}", error.what()));
    return static_cast<int>(error.kind());
  } catch (const std::bad_alloc&) {
    print_message("kernelscope: out of memory; --from and --to load only a part of a trace");
  } catch (const std::exception& error) {
    print_message(fmt::format("kernelscope: {}", error.what()));
  }
  // Not 1, which a CI job would take for a tripped gate.
  return static_cast<int>(ErrorKind::bad_input);
}

}  // namespace ks
