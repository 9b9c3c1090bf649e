// How many compilers this process may run at once.
#pragma once

#include <filesystem>

namespace ks {

/// Leaves a core for measuring, and keeps within the memory and the processor time that a container or a
/// batch job allows. `root` stands for "/", where /proc and /sys are.
unsigned compile_job_limit(const std::filesystem::path& root = "/");

}  // namespace ks
