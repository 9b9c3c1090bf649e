// The arguments that say what to build and for which back end, which `run`, `compile` and `doctor` share.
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
  bool has_cmp() const { return !cmp_.empty(); }

 private:
  std::vector<std::string> ref_;
  std::vector<std::string> cmp_;
};

void add_backend_argument(Command& command, std::optional<BackendKind>& backend, std::string help);

}  // namespace ks
