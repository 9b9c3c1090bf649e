// Expands a request into what must be compiled and what must be measured.
#pragma once

#include <string>
#include <vector>

#include "engine/plan/run_request.h"
#include "engine/protocol/messages.h"

namespace ks {

struct Plan {
  /// One for each combination of template arguments, less the interleaved axis. Unit i is at position i.
  std::vector<protocol::Compile> units;
  /// One for each configuration, holding all that is measured in the same rounds.
  std::vector<protocol::Measure> tasks;
  /// What was asked for and left out.
  std::vector<std::string> notices;

  std::size_t measurement_count() const;
};

/// Whether the workloads can be described, and so planned, with no runner.
bool can_plan_here(const RunRequest& request);
std::vector<WorkloadSpec> describe_here(const RunRequest& request);

/// Reads the workloads and, if it can, checks the axes, so that a typing error shows before any runner
/// starts.
void validate(const RunRequest& request);

/// The request must name its back end. Workloads take turns, so that all charts fill in from the start.
Plan make_plan(const RunRequest& request, std::vector<WorkloadSpec> workloads);
/// Needs can_plan_here().
Plan make_plan(const RunRequest& request);

/// One for a plain run. "Against main" means the work tree against main, so opposite a revision, a build
/// that names no code takes the other's folders as they are now, and not the toolkit's headers.
std::vector<BuildSpec> builds_of(const RunRequest& request);

/// The request's back end, or else the first on offer that all the workloads run on. Throws an `unavailable`
/// Error if the runner lacks it.
BackendKind choose_backend(const RunRequest& request, const std::vector<WorkloadSource>& workloads,
                           const protocol::Devices& offer);

/// What a runner is to open, less its device, its place and the seals.
protocol::Open runner_settings(const RunRequest& request, std::vector<WorkloadSource> workloads);

/// "select_if<I8, I32, false>", after its first variant.
std::string unit_label(const protocol::Compile& unit);

/// The same text for the same benchmark, build and axes.
std::string configuration_key(std::string_view benchmark, const BuildLabel& build, const Axes& axes);

}  // namespace ks
