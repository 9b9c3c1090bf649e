// Runs jobs to their end with the real runner, on the host back end.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/base/files.h"
#include "engine/jobs/run_job.h"

namespace ks::test {

struct FinishedJob {
  Dataset data;
  std::string notices;
  std::optional<Error> error;
  std::size_t identical_configurations = 0;

  /// "Mood=good: measured" for each measurement, sorted.
  std::vector<std::string> outcomes(const char* axis) const;
  const Measurement& with(const char* axis, std::string_view value, const BuildLabel& build = {}) const;
  std::string error_text() const { return error ? error->what() : ""; }
};

/// Stops the job as soon as `should_stop` says so. Its batches are added to `earlier`.
FinishedJob finish(RunJob job, const std::function<bool(const Dataset&)>& should_stop = {},
                   Dataset earlier = {});

/// A quick request for a file in tests/engine/jobs/workloads, or for any absolute path.
RunRequest quick_request(const std::filesystem::path& workload, std::vector<std::string> axes = {});
FinishedJob measure(const RunRequest& request);

}  // namespace ks::test
