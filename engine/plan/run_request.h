// What the user asks a run to measure, and where.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/paired_verdict.h"

namespace ks {

struct RunRequest {
  /// Built-in names or source files.
  std::vector<std::string> workloads;
  /// As typed after -a: "T=I32,I64" or "Elements[pow2]=[16,20]". Other axes keep their defaults.
  std::vector<std::string> axes;

  std::string backend = "auto";
  /// One runner starts for each device behind each prefix. None means device 0, and this machine.
  std::vector<int> devices;
  std::vector<std::string> via;
  /// The CCCL or rocPRIM headers to build against, in place of the toolkit's.
  std::string library;

  /// A comparison when either is given. Each part is a folder, "git:REV" or "flags:-DNAME=1".
  /// "flags:" on both sides is an A/A run.
  std::vector<std::string> ref;
  std::vector<std::string> cmp;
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

  bool is_comparison() const { return !ref.empty() || !cmp.empty(); }
  bool operator==(const RunRequest&) const = default;
};

/// The form kept in Dataset::run_request.
std::string encode(const RunRequest& request);
RunRequest decode_run_request(const std::string& text);

/// The request as a `kernelscope run` command for a shell, without its -o.
std::string command_line(const RunRequest& request);

}  // namespace ks
