// What a sweep takes over from the file that it resumes or refines.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>

#include "engine/model/dataset.h"
#include "engine/plan/run_request.h"

namespace ks {

/// Narrows a sweep that continues a file. Keys are from configuration_key().
struct Continuation {
  /// Measured already.
  std::set<std::string> skipped;
  /// If not empty, only these are measured, and each takes the place of its earlier result.
  std::map<std::string, MeasurementId> replaced;
  /// What the builds were when the run began.
  std::vector<Build> sealed;
  /// How many measurements the file says that it lacks, if it is being resumed.
  std::optional<std::size_t> pending;

  bool wants(const std::string& key) const {
    return !skipped.contains(key) && (replaced.empty() || replaced.contains(key));
  }
  /// Refining allows ten times the time.
  double time_factor() const { return replaced.empty() ? 1 : 10; }
};

/// Validated. Throws an Error if `kernelscope run` did not make the file.
RunRequest request_in(const Dataset& data, const std::filesystem::path& file);

Continuation resumption_of(const Dataset& data, const RunRequest& request);
/// Replaces both sides of each `unsure` row.
Continuation refinement_of(const Dataset& data, const RunRequest& request);

}  // namespace ks
