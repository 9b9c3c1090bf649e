#include "engine/compile/job_limit.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <string>

#include "engine/base/text.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

/// The first number of a control file, over the second if it has two. Empty for "max", -1 or no such file.
std::optional<double> cgroup_limit(const fs::path& file) {
  std::ifstream stream(file);
  double amount = 0;
  if (!(stream >> amount) || amount <= 0) return std::nullopt;
  double period = 0;
  return stream >> period && period > 0 ? amount / period : amount;
}

}  // namespace

MachineLimits machine_limits(const fs::path& root) {
  cpu_set_t allowed;
  double cores = ::sched_getaffinity(0, sizeof(allowed), &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  double bytes =
      static_cast<double>(::sysconf(_SC_PHYS_PAGES)) * static_cast<double>(::sysconf(_SC_PAGESIZE));
  // A line is "0::PATH" in cgroup v2, and "NUMBER:CONTROLLERS:PATH" in v1. Every parent's limit holds too.
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const auto fields = split(line, ':');
    if (fields.size() < 3) continue;
    for (fs::path group = fs::path(fields[2]).relative_path();; group = group.parent_path()) {
      const fs::path folder = root / "sys/fs/cgroup" / fields[1] / group;
      for (const char* name : {"memory.max", "memory.limit_in_bytes"})
        bytes = std::min(bytes, cgroup_limit(folder / name).value_or(bytes));
      cores = std::min(cores, cgroup_limit(folder / "cpu.max").value_or(cores));
      if (const auto quota = cgroup_limit(folder / "cpu.cfs_quota_us"))
        cores = std::min(cores, *quota / cgroup_limit(folder / "cpu.cfs_period_us").value_or(100'000));
      if (group.empty()) break;
    }
  }
  return {cores, bytes};
}

unsigned compile_job_limit(const MachineLimits& limits) {
  // nvcc's two front ends run side by side.
  constexpr double bytes_per_compile = 1.2e9;
  return static_cast<unsigned>(
      std::clamp(std::min(limits.cores - 1, limits.memory_bytes / bytes_per_compile), 1.0, 64.0));
}

}  // namespace ks
