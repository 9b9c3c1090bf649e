// What the user asks a run to measure, and where.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/backend_kind.h"
#include "engine/model/build_spec.h"
#include "engine/model/counter_metrics.h"
#include "engine/model/paired_verdict.h"

namespace ks {

enum class RunMode : std::uint8_t {
  once,
  /// Finds the fastest of the builds.
  ranking,
  /// Measures again at each save.
  watch,
  /// Finds the commit between `good` and `bad` that made it slower.
  bisection,
};

/// Each build of a run has its own module in memory, and its share of every round.
inline constexpr std::size_t most_builds = 64;

struct RunRequest {
  /// Built-in names or source files.
  std::vector<std::string> workloads;
  /// As typed after -a: "T=I32,I64" or "Elements[pow2]=[16,20]". Other axes keep their defaults.
  std::vector<std::string> axes;

  /// Empty for the first GPU, or else the CPU.
  std::optional<BackendKind> backend;
  /// One runner starts for each device behind each prefix. None means device 0, and this machine.
  std::vector<int> devices;
  std::vector<std::string> via;
  /// The CCCL or rocPRIM headers to build against, in place of the toolkit's.
  std::string library;
  /// Searched by every build.
  std::vector<std::string> include_folders;
  /// What to compile for, such as sm_90a. Empty for the device's own.
  std::string architecture;
  /// Where relative paths start on this machine. Set when the run begins.
  std::string folder;

  /// None for a plain run. The others are compared with the first.
  std::vector<BuildSpec> builds;
  RunMode mode = RunMode::once;
  /// Revisions, which become commit ids when the run begins.
  std::string good;
  std::string bad;
  Margin margin;
  /// Skips the configurations whose device code is the same on both sides.
  bool only_changed = false;

  /// Leaves the cache warm between samples.
  bool hot = false;
  /// The measuring time that an undecided configuration may take. Unset, it follows the back end.
  std::optional<double> max_time_s;
  /// How long a runner may stay silent, or a kernel run, before it counts as lost.
  double timeout_s = 60;
  std::uint64_t seed = 1;
  CounterUse counters = CounterUse::automatic;
  /// Compiles everything a second time, for the source lines of the assembly.
  bool source_lines = false;

  bool is_comparison() const { return builds.size() > 1; }
  /// Whether the builds are ready programs, which need no workload.
  bool runs_programs() const;
  /// Whether a build is compared only with itself.
  bool is_a_against_a() const;
  bool operator==(const RunRequest&) const = default;
};

/// The request with its Ref, or else the default build, on both sides, which shows the machine's own noise.
RunRequest as_a_against_a(RunRequest request);

/// The form kept in Dataset::run_request.
std::string encode(const RunRequest& request);
RunRequest decode_run_request(const std::string& text);

/// The request as a `kernelscope run` or `bisect` command for a shell, without its -o.
std::string command_line(const RunRequest& request);

}  // namespace ks
