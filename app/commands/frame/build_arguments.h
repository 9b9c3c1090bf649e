// The arguments that say what to build and how to measure it, which several commands share.
#pragma once

#include "app/commands/frame/command.h"
#include "engine/plan/run_request.h"

namespace ks {

class BuildArguments {
 public:
  /// `request` must live as long as the command.
  void add_to(Command& command, RunRequest& request);
  /// The request with its builds. Warns of parts that override each other.
  RunRequest complete(RunRequest request) const;
  bool has_cmp() const { return !cmp_.empty() || !named_.empty(); }

 private:
  std::vector<std::string> ref_;
  std::vector<std::string> cmp_;
  std::vector<std::string> named_;
};

/// The workloads, their axes, and what all builds share.
void add_workload_arguments(Command& command, RunRequest& request);
/// Where and how to measure.
void add_measuring_arguments(Command& command, RunRequest& request);
void add_counters_argument(Command& command, CounterUse& use, std::string help);
void add_backend_argument(Command& command, std::optional<BackendKind>& backend, std::string help);

}  // namespace ks
