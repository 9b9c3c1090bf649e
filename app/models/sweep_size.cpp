#include "app/models/sweep_size.h"

#include <filesystem>
#include <unordered_set>

#include "app/models/summary_text.h"
#include "engine/base/text.h"
#include "engine/plan/plan.h"

namespace ks {

std::string describe_sweep(const RunRequest& request) {
  validate(request);
  if (request.backend == "auto") return "The size of the sweep follows the device.";
  const Plan plan = make_plan(request);
  const std::size_t sides = request.is_comparison() ? 2 : 1;
  std::string text = count_of(plan.measurement_count() / sides, "configuration");
  if (request.is_comparison()) text += ", Ref and Cmp,";
  text += request.backend == "host" ? " on the CPU" : " on the GPU";
  for (const std::string& notice : plan.notices) text += "\n" + notice;
  return text;
}

std::size_t count_missing(const Dataset& data) {
  const RunRequest request = decode_run_request(data.run_request);
  // The name comes from a file, and reading a pipe or a device of that name might never end.
  for (const std::string& name : request.workloads) {
    if (std::error_code absent; std::filesystem::is_other(name, absent)) return 0;
  }
  std::unordered_set<std::string> measured;
  for (const Measurement& result : data.measurements) {
    measured.insert(configuration_key(result.benchmark, result.side, result.axes));
  }
  const Plan plan = make_plan(request);
  std::size_t missing = 0;
  for (const protocol::Measure& task : plan.tasks) {
    for (const protocol::Candidate& wanted : task.candidates) {
      if (!measured.contains(configuration_key(plan.units[task.unit].name, wanted.side, wanted.axes)))
        ++missing;
    }
  }
  return missing;
}

}  // namespace ks
