// A command as plain data: its arguments, its help and what it does. Parsing, --help and shell
// completion are all made from this. To add one, write NAME_command.cpp and list it in commands.cpp.
#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace ks {

struct Argument {
  enum class Arity { flag, one, many };
  /// What a command writes to the file that this names.
  enum class Writes { nothing, document, kscope };

  Argument& required();
  /// Refuses any other value, and offers these for completion. Letter case does not matter.
  Argument& one_of(std::vector<std::string> values);
  /// The word for the value in the help, such as "DIR".
  Argument& shown_as(std::string word);
  /// Lets a shell complete file names, for a value that is kept as text.
  Argument& may_be_path();
  bool is_positional() const { return !names.starts_with('-'); }

  std::string names;  ///< "-o,--output" for an option, or "FILE" for a positional argument.
  std::string help;
  Arity arity = Arity::one;
  /// Called for each value given. An Error that it throws gets the argument's name in front.
  std::function<void(const std::string&)> take;
  std::string value_name = "TEXT";
  std::vector<std::string> choices;
  Writes writes = Writes::nothing;
  bool is_path = false;
  bool is_required = false;
};

struct Example {
  std::string purpose;    ///< "Print the same as JSON"
  std::string arguments;  ///< "info run.kscope --json"
};

struct Command {
  /// `target` must live as long as `run`. It may be a bool (a flag), a string, a path, an integer or a
  /// double, or an optional or a vector of one. An option with a vector may be repeated, and a
  /// positional argument with a vector takes all remaining words, those after `--` too.
  template <class Target>
  Argument& add(std::string names, Target& target, std::string help);
  /// For a value with a syntax of its own.
  Argument& add_parsed(std::string names, std::function<void(const std::string&)> take, std::string help);
  /// Adds -o. It refuses a file that is also an input, unless a .kscope file is written anew from itself.
  Argument& add_output(std::filesystem::path& target, Argument::Writes content, std::string help);

  std::string name;
  std::string summary;  ///< One line.
  std::string details;  ///< Any further paragraphs for --help, already wrapped.
  std::vector<Example> examples;
  std::deque<Argument> arguments;
  /// Returns the exit status, or throws an Error. Ctrl-C triggers the token.
  std::function<int(const std::stop_token&)> run;
};

/// In the order that the help lists them.
std::vector<Command> all_commands();

namespace argument_value {

double to_real(const std::string& text);
std::int64_t to_integer(const std::string& text, bool is_signed, std::size_t bytes);

template <class Value>
Value convert(const std::string& text) {
  if constexpr (std::is_floating_point_v<Value>) {
    return static_cast<Value>(to_real(text));
  } else if constexpr (std::is_integral_v<Value>) {
    return static_cast<Value>(to_integer(text, std::is_signed_v<Value>, sizeof(Value)));
  } else {
    return Value(text);
  }
}

template <class Value>
void describe(Argument& argument) {
  argument.is_path = std::is_same_v<Value, std::filesystem::path>;
  argument.value_name = std::is_arithmetic_v<Value> ? "NUMBER" : (argument.is_path ? "FILE" : "TEXT");
}

inline void connect(Argument& argument, bool& target) {
  argument.arity = Argument::Arity::flag;
  argument.take = [&target](const std::string&) { target = true; };
}

template <class Value>
void connect(Argument& argument, Value& target) {
  describe<Value>(argument);
  argument.take = [&target](const std::string& text) { target = convert<Value>(text); };
}

template <class Value>
void connect(Argument& argument, std::optional<Value>& target) {
  describe<Value>(argument);
  argument.take = [&target](const std::string& text) { target = convert<Value>(text); };
}

template <class Value>
void connect(Argument& argument, std::vector<Value>& target) {
  describe<Value>(argument);
  argument.arity = Argument::Arity::many;
  argument.take = [&target](const std::string& text) { target.push_back(convert<Value>(text)); };
}

}  // namespace argument_value

template <class Target>
Argument& Command::add(std::string names, Target& target, std::string help) {
  Argument& argument = add_parsed(std::move(names), {}, std::move(help));
  argument_value::connect(argument, target);
  return argument;
}

}  // namespace ks
