// How many compilers this process may run at once.
#pragma once

#include <filesystem>

namespace ks {

struct MachineLimits {
  double cores = 1;
  double memory_bytes = 0;
};

/// Within what a container or a batch job allows. `root` stands for "/", where /proc and /sys are.
MachineLimits machine_limits(const std::filesystem::path& root = "/");

/// Leaves a core for measuring.
unsigned compile_job_limit(const MachineLimits& limits = machine_limits());

}  // namespace ks
