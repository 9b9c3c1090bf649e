// Compiles the parts of KernelScope that are installed as source, against this machine's GPU toolkit.
#pragma once

#include <filesystem>
#include <stop_token>

#include "engine/compile/module_cache.h"

namespace ks {

// Each throws an `unavailable` Error with the compiler's message.

/// The cuda or hip back end: with per-kernel tracing where that library is installed and compiles.
std::filesystem::path build_gpu_backend(ModuleCache& cache, const std::stop_token& stop = {});
/// The library that `record` has the CUDA driver load into another program.
std::filesystem::path build_injected_tracer(ModuleCache& cache, const std::stop_token& stop = {});
std::filesystem::path build_dram_sampler(ModuleCache& cache, const std::stop_token& stop);
/// The library that a traced program preloads, so that the tracer hears of _exit().
std::filesystem::path build_exit_hook(ModuleCache& cache, const std::stop_token& stop);

}  // namespace ks
