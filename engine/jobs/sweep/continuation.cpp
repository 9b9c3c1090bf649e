#include "engine/jobs/sweep/continuation.h"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>

#include "engine/plan/plan.h"

namespace ks {
namespace {

/// The end of the second in which the run first started.
std::optional<std::int64_t> start_time_ns(const Dataset& data) {
  const auto started = std::ranges::find(data.provenance, "Started", &Fact::name);
  std::tm time{};
  if (started == data.provenance.end() || ::strptime(started->value.c_str(), "%F %T", &time) == nullptr)
    return std::nullopt;
  constexpr std::int64_t latest_s = 9'000'000'000;
  return (std::clamp<std::int64_t>(::timegm(&time), 0, latest_s) + 1) * 1'000'000'000;
}

/// Version 1 files hold no seal, but say when the run began. Whatever has changed since then is refused.
std::vector<Build> seals_in(const Dataset& data, const RunRequest& request) {
  std::vector<Build> builds;
  for (const BuildSpec& spec : builds_of(request)) {
    const Build* known = data.find_build(spec.label);
    Build& build = builds.emplace_back(known != nullptr ? *known : Build{spec.label});
    if (!build.sealed_at_ns) build.sealed_at_ns = start_time_ns(data);
  }
  return builds;
}

/// Version 1 files keep a revision's commit only in the build's name, "git:main (3f2a9c1e04b7)".
void pin_named_commit(const Build* build, BuildSpec& spec) {
  if (build == nullptr || !build->checkouts.empty() || spec.revision.value_or("").empty()) return;
  const auto open = build->name.find(" (");
  if (open != std::string::npos) spec.revision = short_commit(build->name.substr(open + 2));
}

}  // namespace

RunRequest request_in(const Dataset& data, const std::filesystem::path& file) {
  if (data.run_request.empty()) {
    throw Error(
        ErrorKind::bad_input,
        fmt::format("{} was not made by `kernelscope run`, so there is nothing to continue", file.string()));
  }
  RunRequest request = decode_run_request(data.run_request);
  for (BuildSpec& spec : request.builds) pin_named_commit(data.find_build(spec.label), spec);
  validate(request);
  return request;
}

Continuation resumption_of(const Dataset& data, const RunRequest& request) {
  Continuation continuation{.sealed = seals_in(data, request), .pending = data.pending};
  for (const Measurement& result : data.measurements)
    continuation.skipped.insert(configuration_key(result.benchmark, result.build, result.axes));
  return continuation;
}

Continuation refinement_of(const Dataset& data, const RunRequest& request) {
  std::map<std::string, MeasurementId> timed;
  for (std::size_t i = 0; i < data.measurements.size(); ++i) {
    const Measurement& result = data.measurements[i];
    if (!result.rounds_s.empty())
      timed[configuration_key(result.benchmark, result.build, result.axes)] = static_cast<MeasurementId>(i);
  }
  Continuation continuation{.sealed = seals_in(data, request)};
  for (const auto& entry : timed) {
    const Measurement& result = data.measurements[index_of(entry.second)];
    const auto ref = timed.find(configuration_key(result.benchmark, data.ref_build(), result.axes));
    if (data.side_of(result.build) != Side::cmp || ref == timed.end()) continue;
    const auto& ref_rounds_s = data.measurements[index_of(ref->second)].rounds_s;
    if (judge_paired(ref_rounds_s, result.rounds_s, request.margin).verdict != Verdict::unsure) continue;
    // The baseline's rounds are replaced, so those of every build that is paired with them must be too.
    for (const BuildSpec& spec : request.builds) {
      const auto partner = timed.find(configuration_key(result.benchmark, spec.label, result.axes));
      if (partner != timed.end()) continuation.replaced.insert(*partner);
    }
  }
  return continuation;
}

}  // namespace ks
