#include "tests/engine/jobs/jobs.h"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "tests/support/paths.h"

namespace ks::test {
namespace {

const int use_shared_cache = ::setenv("KERNELSCOPE_CACHE", shared_cache_path().c_str(), 1);

}  // namespace

std::vector<std::string> FinishedJob::outcomes(const char* axis) const {
  std::vector<std::string> lines;
  lines.reserve(data.measurements.size());
  for (const Measurement& result : data.measurements) {
    lines.push_back(fmt::format("{}: {}", result.axes.find(axis).value_or("?"), to_string(result.outcome)));
  }
  std::ranges::sort(lines);
  return lines;
}

const Measurement& FinishedJob::with(const char* axis, std::string_view value,
                                     const BuildLabel& build) const {
  for (const Measurement& result : data.measurements) {
    if (result.axes.find(axis) == value && result.build == build) return result;
  }
  throw std::runtime_error(
      fmt::format("no measurement has {}={}. {} {}", axis, value, error_text(), notices));
}

FinishedJob finish(RunJob job, const std::function<bool(const Dataset&)>& should_stop, Dataset earlier) {
  FinishedJob result{std::move(earlier)};
  for (bool is_finished = false; !is_finished; std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
    const RunUpdate update = job.take();
    for (const Dataset& batch : update.batches) result.data.append(batch);
    for (const std::string& notice : update.notices) result.notices += notice + "\n";
    result.error = update.error;
    result.identical_configurations = update.identical_configurations;
    is_finished = update.is_finished;
    if (should_stop && should_stop(result.data)) job.stop();
  }
  return result;
}

RunRequest quick_request(const std::filesystem::path& workload, std::vector<std::string> axes) {
  return {.workloads = {source_path("tests/engine/jobs/workloads") / workload},
          .axes = std::move(axes),
          .backend = BackendKind::host,
          .hot = true,
          .max_time_s = 0.02};
}

FinishedJob measure(const RunRequest& request) {
  const TemporaryFolder folder;
  return finish(RunJob::measure(request, folder / "out.kscope"));
}

}  // namespace ks::test
