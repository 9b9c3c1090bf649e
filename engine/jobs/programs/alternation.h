// Measures ready programs in paired rounds, each of which runs every program once.
#pragma once

#include <stop_token>

#include "engine/jobs/outbox.h"
#include "engine/jobs/sweep/continuation.h"

namespace ks {

/// Publishes each row as soon as its verdict is known, and returns when none is left.
void alternate_programs(const RunRequest& request, const Continuation& continuation, Outbox& outbox,
                        const std::stop_token& stop);

}  // namespace ks
