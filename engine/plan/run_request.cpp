#include "engine/plan/run_request.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/error.h"
#include "engine/base/shell_words.h"
#include "engine/model/margin.h"
#include "engine/protocol/json_fields.h"

namespace ks {

NLOHMANN_JSON_SERIALIZE_ENUM(RunMode, {{RunMode::once, "once"},
                                       {RunMode::ranking, "ranking"},
                                       {RunMode::watch, "watch"},
                                       {RunMode::bisection, "bisection"}})

NLOHMANN_JSON_SERIALIZE_ENUM(CounterUse, {{CounterUse::automatic, "auto"},
                                          {CounterUse::all, "all"},
                                          {CounterUse::off, "off"}})

// A field that a file lacks keeps its default, so fields can be added without a new file version.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(RunRequest, workloads, axes, backend, devices, via, library,
                                                include_folders, architecture, folder, builds, mode, good,
                                                bad, margin, only_changed, hot, max_time_s, timeout_s, seed,
                                                counters, source_lines)

bool RunRequest::runs_programs() const {
  return std::ranges::any_of(builds, [](const BuildSpec& build) { return !build.command.empty(); });
}

bool RunRequest::is_a_against_a() const {
  return is_comparison() && std::ranges::all_of(builds, [&](const BuildSpec& build) {
           return build.parts() == builds.front().parts();
         });
}

RunRequest as_a_against_a(RunRequest request) {
  const auto parts = (request.builds.empty() ? BuildSpec() : request.builds.front()).parts();
  request.builds = parse_sides(parts, parts);
  request.mode = RunMode::once;
  request.good = request.bad = {};
  return request;
}

std::string encode(const RunRequest& request) {
  return dump_json(request);
}

RunRequest decode_run_request(const std::string& text) {
  try {
    auto json = parse_checked_json(text);
    // Version 1 spells these three as the command line does.
    if (json.contains("backend") && json["backend"] == automatic_backend) json.erase("backend");
    const auto parts = [&](const char* side) { return json.value(side, std::vector<std::string>()); };
    auto request = json.get<RunRequest>();
    if (request.builds.empty()) request.builds = parse_sides(parts("ref"), parts("cmp"));
    return request;
  } catch (const std::exception& error) {
    throw Error(ErrorKind::bad_input,
                fmt::format("the stored run request is damaged: {:.200}", error.what()));
  }
}

std::string command_line(const RunRequest& request) {
  const RunRequest defaults;
  std::vector<std::string> words{"kernelscope", request.mode == RunMode::bisection ? "bisect" : "run"};
  const auto add = [&](const char* flag, const auto& value) {
    words.insert(words.end(), {flag, fmt::format("{}", value)});
  };
  words.insert(words.end(), request.workloads.begin(), request.workloads.end());
  for (const std::string& axis : request.axes) add("-a", axis);
  if (request.backend) add("--backend", to_string(*request.backend));
  for (const int device : request.devices) add("--device", device);
  for (const std::string& prefix : request.via) add("--via", prefix);
  if (!request.library.empty()) add("--cccl", request.library);
  for (const std::string& folder : request.include_folders) add("-I", folder);
  if (!request.architecture.empty()) add("--arch", request.architecture);
  for (const BuildSpec& build : request.builds) {
    if (request.mode == RunMode::ranking || (build.label != ref_label && build.label != cmp_label)) {
      for (const std::string& part : build.parts()) add("--build", build.label.text + "=" + part);
      continue;
    }
    if (build.is_default() && !request.is_a_against_a()) continue;
    for (const std::string& part : build.parts()) add(build.label == ref_label ? "--ref" : "--cmp", part);
  }
  if (!request.good.empty()) add("--good", request.good);
  if (!request.bad.empty()) add("--bad", request.bad);
  if (request.mode == RunMode::watch) words.emplace_back("--watch");
  if (request.margin != defaults.margin) add("--margin", to_string(request.margin));
  if (request.only_changed) words.emplace_back("--only-changed");
  if (request.source_lines) words.emplace_back("--source-lines");
  if (request.hot) words.emplace_back("--hot");
  if (request.max_time_s) add("--max-time", *request.max_time_s);
  if (request.timeout_s != defaults.timeout_s) add("--timeout", request.timeout_s);
  if (request.seed != defaults.seed) add("--seed", request.seed);
  if (request.counters != defaults.counters)
    add("--counters", counter_use_names.at(index_of(request.counters)));
  return join_shell_words(words);
}

}  // namespace ks
