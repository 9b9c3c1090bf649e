// `kernelscope completion`: scripts for bash, zsh and fish, made from the commands' own definitions.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>

#include "app/commands/frame/command.h"
#include "app/commands/frame/terminal.h"
#include "app/commands/window_command.h"
#include "engine/base/text.h"

namespace ks {
namespace {

std::string with_backslashes(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char letter : text) {
    if (special.find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

/// The case of a bash function that sets `options`, `words` and `files` for one command.
std::string bash_case(const Command& command, std::string words) {
  std::string options = "--help";
  std::string values;
  bool takes_files = false;
  for (const Argument& argument : command.arguments) {
    if (argument.is_positional()) {
      words += " " + join(argument.choices, " ");
      takes_files = takes_files || argument.choices.empty();
      continue;
    }
    const auto names = split(argument.names, ',');
    options += fmt::format(" {}", fmt::join(names, " "));
    if (argument.arity == Argument::Arity::flag) continue;
    values += fmt::format("        {}) words='{}' files={:d} ;;\n", fmt::join(names, "|"),
                          join(argument.choices, " "), argument.is_path);
  }
  return fmt::format(
      "    {})\n      options='{}' words='{}' files={:d}\n      case $previous in\n{}      esac ;;\n",
      command.name.empty() ? "*" : command.name, options, trim(words), takes_files, values);
}

std::string bash_completion(const std::vector<Command>& commands, const Command& window) {
  std::string cases;
  std::string names;
  for (const Command& command : commands) {
    cases += bash_case(command, "");
    names += " " + command.name;
  }
  return fmt::format(R"sh(_kernelscope() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD-1]}} command= options words files
  # bash cuts --name=value into three words.
  [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD-2]}}
  [[ $current == = ]] && current=
  ((COMP_CWORD > 1)) && command=${{COMP_WORDS[1]}}
  case $command in
{}{}  esac
  [[ $current == -* ]] && words=$options files=0
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current"; ((files)) && compgen -f -- "$current")
}}
complete -o filenames -F _kernelscope kernelscope
)sh",
                     cases, bash_case(window, names));
}

std::string zsh_specifications(const Command& command) {
  std::string text;
  for (const Argument& argument : command.arguments) {
    std::string action = argument.is_path || argument.is_positional() ? "_files" : " ";
    if (!argument.choices.empty()) action = "(" + join(argument.choices, " ") + ")";
    const std::string_view repeat = argument.arity == Argument::Arity::many ? "*" : "";
    if (argument.is_positional()) {
      text += fmt::format(" \\\n      \"{}:{}:{}\"", repeat, argument.names, action);
      continue;
    }
    const bool has_value = argument.arity != Argument::Arity::flag;
    const std::string help = with_backslashes(with_backslashes(argument.help, "[]:\\"), "\"$`\\");
    for (const auto name : split(argument.names, ',')) {
      // The = lets the value follow in the same word, as well as in the next.
      text += fmt::format(" \\\n      \"{}{}{}[{}]{}\"", repeat, name,
                          has_value && name.starts_with("--") ? "=" : "", help,
                          has_value ? ":value:" + action : "");
    }
  }
  return text;
}

std::string zsh_completion(const std::vector<Command>& commands, const Command& window) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names += fmt::format("    \"{}:{}\"\n", command.name, with_backslashes(command.summary, "\"$`\\"));
    cases += fmt::format("  {})\n    shift words; ((CURRENT--))\n    _arguments --help{} ;;\n", command.name,
                         zsh_specifications(command));
  }
  return fmt::format(R"sh(#compdef kernelscope
if ((CURRENT == 2)) && [[ $PREFIX != -* ]]; then
  local -a names=(
{}  )
  _describe command names
  _files
  return 0
fi
case $words[2] in
{}  *)
    _arguments --help{} ;;
esac
)sh",
                     names, cases, zsh_specifications(window));
}

std::string fish_options(const Command& command, const std::string& condition) {
  std::string text;
  for (const Argument& argument : command.arguments) {
    if (argument.is_positional() && argument.choices.empty()) continue;
    text += fmt::format("complete -c kernelscope -n '{}'", condition);
    if (!argument.is_positional()) {
      for (const auto name : split(argument.names, ',')) {
        text += name.starts_with("--") ? fmt::format(" -l {}", name.substr(2))
                                       : fmt::format(" -s {}", name.substr(1));
      }
    }
    if (argument.arity != Argument::Arity::flag) text += argument.is_path ? " -r" : " -x";
    if (!argument.choices.empty()) text += fmt::format(" -a '{}'", join(argument.choices, " "));
    text += fmt::format(" -d '{}'\n", with_backslashes(argument.help, "'\\"));
  }
  return text;
}

std::string fish_completion(const std::vector<Command>& commands, const Command& window) {
  std::string text = "complete -c kernelscope -s h -l help -d 'Print the help'\n";
  std::string names;
  for (const Command& command : commands) {
    names += " " + command.name;
    text += fmt::format("complete -c kernelscope -n __fish_use_subcommand -a {} -d '{}'\n", command.name,
                        with_backslashes(command.summary, "'\\"));
    text += fish_options(command, "__fish_seen_subcommand_from " + command.name);
  }
  return text + fish_options(window, "not __fish_seen_subcommand_from" + names);
}

}  // namespace

Command completion_command() {
  const auto shell = std::make_shared<std::string>();
  Command command{
      .name = "completion",
      .summary = "Print a script that lets a shell complete commands and options",
      .details = "The package and 'cmake --install' put these scripts in place.",
      .examples = {{"For bash", "completion bash > ~/.local/share/bash-completion/completions/kernelscope"},
                   {"For zsh, with ~/.zfunc in $fpath", "completion zsh > ~/.zfunc/_kernelscope"},
                   {"For fish", "completion fish > ~/.config/fish/completions/kernelscope.fish"}}};
  command.add("SHELL", *shell, "bash, zsh or fish").one_of({"bash", "zsh", "fish"}).required();
  command.run = [shell](const std::stop_token&) {
    const auto script =
        *shell == "bash" ? bash_completion : (*shell == "zsh" ? zsh_completion : fish_completion);
    print_output(script(all_commands(), window_command(0, nullptr)));
    return 0;
  };
  return command;
}

}  // namespace ks
