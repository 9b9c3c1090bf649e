// Traces an unmodified program: through CUPTI injection on NVIDIA GPUs, and through rocprof on AMD's.
#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/base/process.h"
#include "engine/jobs/outbox.h"

namespace ks {

/// Returns when the program has ended. The program shares this process's standard streams.
void record_program(const std::vector<std::string>& command, const std::filesystem::path& output,
                    Outbox& outbox, const std::stop_token& stop);

/// The two ways, which publish what they find. `tracer` is the library that the CUDA driver loads.
ExitStatus record_by_injection(const std::vector<std::string>& command, const std::filesystem::path& tracer,
                               Outbox& outbox, const std::stop_token& stop);
ExitStatus record_by_rocprof(const std::vector<std::string>& command, Outbox& outbox,
                             const std::stop_token& stop);

}  // namespace ks
