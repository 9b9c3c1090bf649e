// Takes one sweep to its end, on all the runners that its request names.
#pragma once

#include <memory>
#include <stop_token>

#include "engine/jobs/outbox.h"
#include "engine/jobs/runner_link.h"
#include "engine/jobs/sweep/continuation.h"

namespace ks {

struct SweepEnding {
  /// False if it was stopped.
  bool is_finished = false;
  /// Nothing was measured, since the units are StageRules::earlier_units.
  bool is_repeat = false;
  std::multiset<std::string> units;
};

/// The first runner is `ready`, if there is one. Throws an Error if no runner could finish.
SweepEnding drive_runners(const RunRequest& request, Continuation continuation, Outbox& outbox,
                          const std::stop_token& stop, std::unique_ptr<ReadyRunner> ready = {});

}  // namespace ks
