#include "app/commands/frame/parser.h"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "app/commands/frame/closest_word.h"
#include "app/commands/frame/help.h"
#include "app/commands/frame/terminal.h"
#include "engine/base/error.h"
#include "engine/base/text.h"

namespace ks {
namespace {

using DeclaredOptions = std::vector<std::pair<const Argument*, CLI::Option*>>;

std::string matching_choice(const Argument& argument, const std::string& value) {
  if (argument.choices.empty()) return value;
  for (const std::string& choice : argument.choices) {
    if (equals_ignoring_case(choice, value)) return choice;
  }
  throw Error(ErrorKind::bad_input,
              fmt::format("'{}' is not one of {}", value, join(argument.choices, ", ")));
}

void give_values(const Argument& argument, const std::vector<std::string>& values) {
  const std::string_view name = split(argument.names, ',').back();
  if (argument.is_required && values.empty()) {
    throw Error(ErrorKind::bad_input, fmt::format("{} is required", name));
  }
  try {
    for (const std::string& value : values) argument.take(matching_choice(argument, value));
  } catch (const Error& error) {
    throw Error(error.kind(), fmt::format("{}: {}", name, error.what()));
  }
}

CLI::Option* declare_option(CLI::App& parser, const Argument& argument) {
  if (argument.arity == Argument::Arity::flag)
    return parser.add_flag(argument.names)->disable_flag_override();
  return parser.add_option(argument.names)->take_all();
}

[[noreturn]] void refuse_option(const Command& command, const std::string& word) {
  std::vector<std::string> known;
  for (const Argument& argument : command.arguments) {
    if (!argument.is_positional()) known.emplace_back(split(argument.names, ',').back());
  }
  const std::string name(split(word, '=').front());
  const auto meant = closest_word(name, known);
  throw Error(ErrorKind::bad_input, fmt::format("there is no option {}{}", name,
                                                meant ? fmt::format("; did you mean {}?", *meant) : ""));
}

void give_positionals(const Command& command, const std::vector<std::string>& words) {
  auto next = words.begin();
  for (const Argument& argument : command.arguments) {
    if (!argument.is_positional()) continue;
    const auto last = argument.arity == Argument::Arity::many || next == words.end() ? words.end() : next + 1;
    give_values(argument, {next, last});
    next = last;
  }
  if (next != words.end()) throw Error(ErrorKind::bad_input, fmt::format("'{}' was not expected", *next));
}

void refuse_input_as_output(const Argument& argument, const std::filesystem::path& output,
                            const std::vector<std::string>& inputs) {
  if (argument.writes == Argument::Writes::kscope && output.extension() == ".kscope") return;
  std::error_code ignored;
  const auto is_output = [&](const std::string& input) { return equivalent(output, input, ignored); };
  if (std::ranges::none_of(inputs, is_output)) return;
  throw Error(
      ErrorKind::bad_input,
      fmt::format("{} is an input, and would be lost; give the output another name", output.string()));
}

void give_options(const DeclaredOptions& options, std::vector<std::string> inputs) {
  for (const auto& [argument, option] : options) {
    const auto& values = option->results();
    if (argument->arity == Argument::Arity::one && values.size() > 1) {
      throw Error(ErrorKind::bad_input, fmt::format("{} may be given only once", option->get_name()));
    }
    give_values(*argument, values);
    if (argument->is_path && argument->writes == Argument::Writes::nothing)
      inputs.insert(inputs.end(), values.begin(), values.end());
  }
  for (const auto& [argument, option] : options) {
    if (argument->writes != Argument::Writes::nothing && option->count() == 1)
      refuse_input_as_output(*argument, option->results().front(), inputs);
  }
}

}  // namespace

Parsed parse_arguments(const Command& command, const std::vector<std::string>& words) {
  // CLI11 reads only the options, as it would split a positional word such as "[a,b]" into two.
  CLI::App parser;
  parser.allow_extras();
  DeclaredOptions options;
  for (const Argument& argument : command.arguments) {
    if (!argument.is_positional()) options.emplace_back(&argument, declare_option(parser, argument));
  }
  const auto dashes = std::ranges::find(words, "--");
  try {
    parser.parse(std::vector<std::string>(std::make_reverse_iterator(dashes), words.rend()));
  } catch (const CLI::CallForHelp&) {
    print_output(command_help(command));
    return Parsed::help_printed;
  } catch (const CLI::Error& error) {
    throw Error(ErrorKind::bad_input, error.what());
  }

  std::vector<std::string> positionals = parser.remaining();
  for (const std::string& word : positionals) {
    if (word.size() > 1 && word.starts_with('-')) refuse_option(command, word);
  }
  if (dashes != words.end()) positionals.insert(positionals.end(), dashes + 1, words.end());
  give_positionals(command, positionals);
  give_options(options, positionals);
  return Parsed::ready_to_run;
}

}  // namespace ks
