// The three ways to start a run of any mode. Each returns when it is over, on the calling thread.
#pragma once

#include <filesystem>
#include <stop_token>

#include "engine/jobs/outbox.h"
#include "engine/plan/run_request.h"

namespace ks {

void run_new_sweep(RunRequest request, const std::filesystem::path& output, Outbox& outbox,
                   const std::stop_token& stop);
/// A watch goes on with `baseline` as Ref, unless that is empty.
void resume_sweep(const std::filesystem::path& file, const BuildLabel& baseline, Outbox& outbox,
                  const std::stop_token& stop);
void refine_sweep(const std::filesystem::path& file, Outbox& outbox, const std::stop_token& stop);

}  // namespace ks
