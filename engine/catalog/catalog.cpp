#include "engine/catalog/catalog.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/locations.h"
#include "engine/base/shell_words.h"
#include "engine/base/text.h"
#include "engine/catalog/axis_option.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void bad_directive(const std::string& cause) {
  throw Error(ErrorKind::bad_input, cause);
}

bool is_cpp_name(std::string_view word) {
  return std::ranges::all_of(word,
                             [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == ':'; });
}

std::string known_backend(std::string_view name) {
  if (std::ranges::find(all_backends, name) == all_backends.end()) {
    bad_directive(fmt::format("'{}' is no back end; there are {}", name, join(all_backends, ", ")));
  }
  return std::string(name);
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

void apply_directive(std::string_view name, std::string_view rest, WorkloadSpec& workload) {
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
    auto& flags = workload.flags[known_backend(words.empty() ? "" : words[0])];
    for (std::string& flag : split_shell_words(rest.substr(words[0].size())))
      flags.push_back(std::move(flag));
  }
  // Any other word may belong to a documentation tool.
}

WorkloadSpec read_workload(const fs::path& path) {
  constexpr std::uintmax_t max_source_bytes = 4U << 20U;
  if (fs::file_size(path) > max_source_bytes) {
    throw Error(ErrorKind::bad_input,
                fmt::format("{}: a workload's source may be 4 MiB at most", path.string()));
  }
  WorkloadSpec workload{.name = path.stem(), .source = path, .backends = all_backends};
  const std::string text = read_file(path);
  int number = 0;
  for (std::string_view line : split(text, '\n')) {
    ++number;
    if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
    line = trim(line);
    if (!line.starts_with("//")) continue;
    line = trim(line.substr(std::min(line.find_first_not_of('/'), line.size())));
    if (!line.starts_with('@')) continue;
    const auto word = split_words(line).front();
    try {
      apply_directive(to_lower(word.substr(1)), trim(line.substr(word.size())), workload);
    } catch (const Error& error) {
      throw Error(ErrorKind::bad_input, fmt::format("{}:{}: {}", path.string(), number, error.what()));
    }
  }
  return workload;
}

}  // namespace

std::vector<WorkloadSpec> builtin_workloads() {
  std::vector<WorkloadSpec> workloads;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(builtin_workload_folder(), error)) {
    if (entry.path().extension() == ".cu")
      workloads.emplace_back(read_workload(entry.path())).is_builtin = true;
  }
  if (error) {
    throw Error(ErrorKind::unavailable, fmt::format("the installation is incomplete: {}: {}",
                                                    builtin_workload_folder().string(), error.message()));
  }
  std::ranges::sort(workloads, {}, &WorkloadSpec::name);
  return workloads;
}

WorkloadSpec find_workload(const std::string& name_or_path) {
  std::vector<std::string> names;
  for (WorkloadSpec& workload : builtin_workloads()) {
    if (equals_ignoring_case(workload.name, name_or_path)) return std::move(workload);
    names.push_back(workload.name);
  }
  std::error_code unreadable;
  if (fs::is_regular_file(name_or_path, unreadable)) return read_workload(fs::canonical(name_or_path));
  throw Error(ErrorKind::bad_input,
              fmt::format("'{}' is neither a source file nor a built-in workload. Those are: {}",
                          name_or_path, join(names, ", ")));
}

}  // namespace ks
