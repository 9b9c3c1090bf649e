#include "engine/catalog/directives.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <span>

#include "engine/base/error.h"
#include "engine/base/shell_words.h"
#include "engine/base/text.h"
#include "engine/catalog/axis_option.h"

namespace ks {
namespace {

[[noreturn]] void bad_directive(const std::string& cause) {
  throw Error(ErrorKind::bad_input, cause);
}

bool is_cpp_name(std::string_view word) {
  return std::ranges::all_of(word,
                             [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == ':'; });
}

BackendKind known_backend(std::string_view name) {
  if (const auto backend = parse_backend(name)) return *backend;
  bad_directive(fmt::format("'{}' is no back end; there are {}", name, join(backend_names(), ", ")));
}

/// "NAME KIND VALUE... | HOST_VALUE..."
AxisSpec parse_axis_directive(const std::vector<std::string_view>& words) {
  static constexpr std::array<std::string_view, 5> kinds{"type", "flag", "choice", "integer", "real"};
  const auto* kind = words.size() < 3 ? kinds.end() : std::ranges::find(kinds, words[1]);
  if (kind == kinds.end() || !is_cpp_name(words[0])) {
    bad_directive(
        fmt::format("write @axis NAME KIND VALUE..., where KIND is one of {}", fmt::join(kinds, ", ")));
  }
  AxisSpec axis{std::string(words[0]), static_cast<AxisSpec::Kind>(kind - kinds.begin())};
  auto* values = &axis.values;
  for (const auto word : std::span(words).subspan(2)) {
    if (word == "|") {
      values = &axis.host_values;
    } else if (axis.is_numeric() || axis.kind == AxisSpec::Kind::flag) {
      const auto value = parse_axis_value(axis, word);
      if (!value) bad_directive(fmt::format("'{}' does not suit the {} axis {}", word, *kind, axis.name));
      values->push_back(*value);
    } else if (axis.kind == AxisSpec::Kind::type && !is_cpp_name(word)) {
      bad_directive(fmt::format("'{}' is no plain name; give the type one with `using`", word));
    } else {
      values->emplace_back(word);
    }
  }
  if (axis.values.empty()) bad_directive(fmt::format("the axis {} has no values", axis.name));
  if (axis.host_values.empty()) axis.host_values = axis.values;
  return axis;
}

void apply_directive(std::string_view name, std::string_view rest, Directives& directives) {
  WorkloadSpec& workload = directives.workload;
  const auto words = split_words(rest);
  if (name == "summary") {
    workload.summary = rest;
  } else if (name == "backends") {
    workload.backends.clear();
    for (const auto word : words) workload.backends.push_back(known_backend(word));
  } else if (name == "axis") {
    AxisSpec axis = parse_axis_directive(words);
    if (std::ranges::count(workload.axes, axis.name, &AxisSpec::name) > 0)
      bad_directive("the axis " + axis.name + " is declared twice");
    workload.axes.push_back(std::move(axis));
  } else if (name == "interleave") {
    if (std::ranges::count(workload.axes, rest, &AxisSpec::name) == 0)
      bad_directive("@interleave must name an axis declared above it");
    workload.interleaved_axis = rest;
  } else if (name == "flags") {
    auto& flags = directives.flags[known_backend(words.empty() ? "" : words[0])];
    for (std::string& flag : split_shell_words(rest.substr(words[0].size())))
      flags.push_back(std::move(flag));
  }
  // Any other word may belong to a documentation tool.
}

}  // namespace

Directives read_directives(std::string_view text, const std::string& file) {
  Directives directives{{.backends = {all_backends.begin(), all_backends.end()}}};
  int number = 0;
  for (std::string_view line : split(text, '\n')) {
    ++number;
    if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
    line = trim(line);
    if (!line.starts_with("//") && !line.starts_with("# ")) continue;
    line = trim(line.substr(std::min(line.find_first_not_of("/#"), line.size())));
    if (!line.starts_with('@')) continue;
    const auto word = split_words(line).front();
    try {
      apply_directive(to_lower(word.substr(1)), trim(line.substr(word.size())), directives);
    } catch (const Error& error) {
      throw Error(ErrorKind::bad_input, fmt::format("{}:{}: {}", file, number, error.what()));
    }
  }
  return directives;
}

}  // namespace ks
