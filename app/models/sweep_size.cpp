#include "app/models/sweep_size.h"

#include <algorithm>

#include "app/models/summary_text.h"
#include "engine/base/text.h"
#include "engine/plan/plan.h"

namespace ks {

std::string describe_sweep(const RunRequest& request) {
  validate(request);
  if (request.runs_programs()) return "The two programs take turns, in place of the ticked workloads.";
  if (!can_plan_here(request)) return "The runner works out the size of the sweep.";
  if (!request.backend) return "The size of the sweep follows the device.";
  const Plan plan = make_plan(request);
  const std::size_t sides = std::max<std::size_t>(request.builds.size(), 1);
  std::string text = count_of(plan.measurement_count() / sides, "configuration");
  if (request.is_comparison())
    text += request.mode == RunMode::ranking ? ", " + count_of(sides, "build") + "," : ", Ref and Cmp,";
  if (request.mode == RunMode::bisection) text += ", bisected";
  text += request.backend == BackendKind::host ? " on the CPU" : " on the GPU";
  for (const std::string& notice : plan.notices) text += "\n" + notice;
  for (const BuildSpec& build : request.builds) {
    for (const std::string& warning : override_warnings(build.label, build.parts())) text += "\n" + warning;
  }
  return text;
}

}  // namespace ks
