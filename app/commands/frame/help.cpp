#include "app/commands/frame/help.h"

#include <fmt/format.h>

#include <utility>

#include "engine/base/text.h"

namespace ks {
namespace {

constexpr std::size_t help_width = 100;
constexpr std::size_t help_indent = 26;

/// A term, and beside it a wrapped description.
std::string help_entry(const std::string& term, const std::string& description) {
  std::string entry;
  std::string line = "  " + term + " ";
  if (line.size() >= help_indent) entry = std::string(trim(std::exchange(line, {}))).insert(0, "  ") + "\n";
  line.resize(help_indent - 1, ' ');
  for (const auto word : split_words(description)) {
    if (line.size() + word.size() >= help_width) {
      entry += std::exchange(line, std::string(help_indent - 1, ' ')) + "\n";
    }
    line += fmt::format(" {}", word);
  }
  return entry + line + "\n";
}

std::string argument_term(const Argument& argument) {
  if (argument.is_positional())
    return argument.names + (argument.arity == Argument::Arity::many ? "..." : "");
  const std::string names = fmt::format("{}", fmt::join(split(argument.names, ','), ", "));
  return argument.arity == Argument::Arity::flag ? names : names + " " + argument.value_name;
}

std::string usage_line(const Command& command) {
  std::string line = command.name.empty() ? "kernelscope" : "kernelscope " + command.name;
  std::string positionals;
  for (const Argument& argument : command.arguments) {
    if (argument.is_positional()) {
      const std::string term = argument_term(argument);
      positionals += argument.is_required ? " " + term : " [" + term + "]";
    } else if (argument.is_required) {
      line += fmt::format(" {} {}", split(argument.names, ',').front(), argument.value_name);
    }
  }
  return line + " [OPTION...]" + positionals;
}

}  // namespace

std::string command_help(const Command& command) {
  std::string text = fmt::format("{}\n\nUsage: {}\n", command.summary, usage_line(command));
  if (command.name.empty()) {
    text += "       kernelscope COMMAND [ARGUMENT...]\n\nCommands, none of which needs a display:\n";
    for (const Command& other : all_commands()) text += help_entry(other.name, other.summary);
  }
  text += "\nArguments:\n";
  for (const bool positional : {true, false}) {
    for (const Argument& argument : command.arguments) {
      if (argument.is_positional() == positional) text += help_entry(argument_term(argument), argument.help);
    }
  }
  text += help_entry("-h, --help", "Print this help");
  if (!command.details.empty()) text += fmt::format("\n{}\n", trim(command.details));
  if (!command.examples.empty()) text += "\nExamples:\n";
  for (const Example& example : command.examples) {
    text += fmt::format("  # {}\n  kernelscope {}\n", example.purpose, example.arguments);
  }
  return text;
}

}  // namespace ks
