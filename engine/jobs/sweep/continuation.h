// What a sweep takes over from the file that it resumes or refines.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>

#include "engine/model/dataset.h"
#include "engine/plan/run_request.h"

namespace ks {

/// No user's name for a build has a colon.
inline const BuildLabel lender_label{"lender:"};

/// How one stage's sweep differs from a whole run's.
struct StageRules {
  StageId id = StageId::first;
  StageKind kind = StageKind::attempt;
  /// The request's first build is only there to lend what the others can share with it. The second is the
  /// baseline.
  bool has_lender = false;
  /// If not empty, only the rows with these row_key()s are measured.
  std::set<std::string> rows;
  /// By row_key(). The highest go first within their unit.
  std::map<std::string, double> priorities;
  /// What each unit of an earlier stage was. If all are the same now, nothing is measured.
  std::multiset<std::string> earlier_units;
  double time_factor = 1;

  /// Whether the run goes on after it, and so is unfinished even when it is.
  bool has_sequel() const { return kind != StageKind::attempt; }
};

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
  std::optional<StageRules> stage;
  /// See protocol::Open. A sweep that goes on from another must plan as that one did in the end.
  bool guesses_axes = false;

  bool wants(const std::string& key) const {
    return !skipped.contains(key) && (replaced.empty() || replaced.contains(key));
  }
  /// Refining allows ten times the time.
  double time_factor() const { return stage ? stage->time_factor : replaced.empty() ? 1 : 10; }
};

/// Validated. Throws an Error if `kernelscope run` did not make the file.
RunRequest request_in(const Dataset& data, const std::filesystem::path& file);

Continuation resumption_of(const Dataset& data, const RunRequest& request);
/// Replaces both sides of each `unsure` row.
Continuation refinement_of(const Dataset& data, const RunRequest& request);

}  // namespace ks
