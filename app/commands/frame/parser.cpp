#include "app/commands/frame/parser.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "app/commands/frame/closest_word.h"
#include "app/commands/frame/terminal.h"
#include "engine/base/error.h"
#include "engine/base/text.h"

namespace ks {
namespace {

using DeclaredOptions = std::vector<std::pair<const Argument*, CLI::Option*>>;

/// Goes in front of a word such as "[a,b]", which CLI11 would split in two.
constexpr char verbatim_mark = '\x1f';

std::string_view long_name(const Argument& argument) {
  return split(argument.names, ',').back();
}

void give_values(const Argument& argument, const std::vector<std::string>& values) {
  try {
    for (const std::string& value : values) argument.take(value);
  } catch (const Error& error) {
    throw Error(error.kind(), fmt::format("{}: {}", long_name(argument), error.what()));
  }
}

CLI::Option* declare(CLI::App& parser, const Argument& argument) {
  if (argument.arity == Argument::Arity::flag)
    return parser.add_flag(argument.names)->description(argument.help)->disable_flag_override();
  CLI::Option* option =
      parser.add_option(argument.names)->description(argument.help)->required(argument.is_required);
  option->type_name(argument.is_positional() ? "" : argument.value_name);
  if (!argument.choices.empty())
    option->transform(CLI::IsMember(argument.choices, CLI::ignore_case).description(""));
  if (!argument.is_positional()) return option->take_all();
  return argument.arity == Argument::Arity::one ? option
                                                : option->expected(1, -1)->allow_extra_args()->take_all();
}

std::string help_footer(const Command& command) {
  std::string text = command.details.empty() ? "" : fmt::format("{}\n\n", trim(command.details));
  text += "Examples:";
  for (const Example& example : command.examples)
    text += fmt::format("\n  # {}\n  kernelscope {}", example.purpose, example.arguments);
  return text;
}

std::string command_help(CLI::App& parser, const Command& command) {
  // The command without a name is the window, and its help also lists the others.
  for (const Command& other : command.name.empty() ? all_commands() : std::vector<Command>())
    parser.add_subcommand(other.name, other.summary)->group("Commands, none of which needs a display");
  return fmt::format("{}\n\n{}\n", trim(parser.help()), help_footer(command));
}

[[noreturn]] void refuse_option(const Command& command, const std::string& word) {
  std::vector<std::string> known;
  for (const Argument& argument : command.arguments) {
    if (!argument.is_positional()) known.emplace_back(long_name(argument));
  }
  const std::string name(split(word, '=').front());
  const auto meant = closest_word(name, known);
  throw Error(ErrorKind::bad_input, fmt::format("there is no option {}{}", name,
                                                meant ? fmt::format("; did you mean {}?", *meant) : ""));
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

void give_arguments(const DeclaredOptions& options) {
  std::vector<std::string> inputs;
  for (const auto& [argument, option] : options) {
    auto values = option->results();
    for (std::string& value : values) {
      if (value.starts_with(verbatim_mark)) value.erase(0, 1);
    }
    if (argument->arity == Argument::Arity::one && values.size() > 1)
      throw Error(ErrorKind::bad_input, fmt::format("{} may be given only once", long_name(*argument)));
    give_values(*argument, values);
    if (argument->is_positional() || (argument->is_path && argument->writes == Argument::Writes::nothing))
      inputs.insert(inputs.end(), values.begin(), values.end());
  }
  for (const auto& [argument, option] : options) {
    if (argument->writes != Argument::Writes::nothing && option->count() == 1)
      refuse_input_as_output(*argument, option->results().front(), inputs);
  }
}

}  // namespace

Parsed parse_arguments(const Command& command, const std::vector<std::string>& words) {
  CLI::App parser(command.summary, std::string(trim("kernelscope " + command.name)));
  parser.allow_extras();
  DeclaredOptions options;
  for (const Argument& argument : command.arguments)
    options.emplace_back(&argument, declare(parser, argument));
  std::vector<std::string> last_first(words.rbegin(), words.rend());
  for (std::string& word : last_first) {
    if (word.starts_with('[') || word.starts_with(verbatim_mark)) word.insert(0, 1, verbatim_mark);
  }
  try {
    parser.parse(std::move(last_first));
  } catch (const CLI::CallForHelp&) {
    print_output(command_help(parser, command));
    return Parsed::help_printed;
  } catch (const CLI::Error& error) {
    // A mistyped option is the likelier fault.
    if (parser.remaining_size() == 0) throw Error(ErrorKind::bad_input, error.what());
  }
  for (const std::string& word : parser.remaining()) {
    if (word == "--") continue;
    if (word.starts_with('-')) refuse_option(command, word);
    throw Error(ErrorKind::bad_input, fmt::format("'{}' was not expected", word));
  }
  give_arguments(options);
  return Parsed::ready_to_run;
}

}  // namespace ks
