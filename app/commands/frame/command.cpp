#include "app/commands/frame/command.h"

#include <fmt/format.h>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace ks {

Argument& Argument::required() {
  is_required = true;
  return *this;
}

Argument& Argument::one_of(std::vector<std::string> values) {
  choices = std::move(values);
  return shown_as(join(choices, "|"));
}

Argument& Argument::shown_as(std::string word) {
  value_name = std::move(word);
  return *this;
}

Argument& Argument::may_be_path() {
  is_path = true;
  return *this;
}

Argument& Command::add_output(std::filesystem::path& target, Argument::Writes content, std::string help) {
  Argument& argument = add("-o,--output", target, std::move(help));
  argument.writes = content;
  return content == Argument::Writes::kscope ? argument.shown_as("OUT.kscope") : argument;
}

Argument& Command::add_parsed(std::string names, std::function<void(const std::string&)> take,
                              std::string help) {
  arguments.push_back({.names = std::move(names), .help = std::move(help), .take = std::move(take)});
  return arguments.back();
}

double argument_value::to_real(const std::string& text) {
  if (const auto number = parse_real(text)) return *number;
  throw Error(ErrorKind::bad_input, fmt::format("'{}' is not a number", text));
}

std::int64_t argument_value::to_integer(const std::string& text, bool is_signed, std::size_t bytes) {
  const auto number = parse_integer(text);
  if (!number) throw Error(ErrorKind::bad_input, fmt::format("'{}' is not a whole number", text));
  const std::size_t bits = 8 * bytes - (is_signed ? 1 : 0);
  const std::int64_t highest = bits >= 63 ? INT64_MAX : (std::int64_t{1} << bits) - 1;
  if (*number > highest || *number < (is_signed ? -highest - 1 : 0)) {
    throw Error(ErrorKind::bad_input, fmt::format("{} is out of range", text));
  }
  return *number;
}

}  // namespace ks
