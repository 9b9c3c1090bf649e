// Traces an unmodified program: through CUPTI injection on NVIDIA GPUs, and through rocprof on AMD's.
#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/base/process.h"
#include "engine/jobs/outbox.h"
#include "engine/jobs/record/dram_feed.h"
#include "engine/jobs/record/record_scope.h"

namespace ks {

/// Returns when the program has ended. The program shares this process's standard streams.
void record_program(const std::vector<std::string>& command, const std::filesystem::path& output,
                    RecordScope scope, CounterUse counters, Outbox& outbox, const std::stop_token& stop);

struct TracerLibraries {
  std::filesystem::path tracer;     ///< The CUDA driver loads it.
  std::filesystem::path exit_hook;  ///< The program preloads it.
};

/// The two ways, which publish what they find.
ExitStatus record_by_injection(const std::vector<std::string>& command, const TracerLibraries& libraries,
                               RecordScope scope, Outbox& outbox, const std::stop_token& stop,
                               DramFeed* dram = nullptr);
ExitStatus record_by_rocprof(const std::vector<std::string>& command, RecordScope scope, Outbox& outbox,
                             const std::stop_token& stop);

}  // namespace ks
