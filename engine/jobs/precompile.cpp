#include "engine/jobs/precompile.h"

#include <fmt/format.h>

#include <future>

#include "engine/base/text.h"
#include "engine/base/work_queue.h"
#include "engine/compile/gpu_support.h"
#include "engine/plan/chosen_workloads.h"
#include "engine/plan/plan.h"
#include "engine/runner/workload_set.h"

namespace ks {

bool precompile(const RunRequest& request, const std::function<void(const std::string&)>& report,
                const std::stop_token& stop, Dataset* code) {
  validate(request);
  const protocol::Open settings = runner_settings(request, find_workloads(request));
  ModuleCache cache(find_toolchain(settings.backend, settings.architecture));
  std::mutex builds_mutex;
  std::vector<Build> builds;
  const auto keep_builds = [&](const std::vector<Build>& sealed) {
    const std::scoped_lock lock(builds_mutex);
    builds = sealed;
  };
  // No core needs to be kept free for measuring.
  const unsigned jobs = compile_job_limit() + 1;
  WorkloadSet workloads(settings, cache, keep_builds, stop, jobs);
  const Plan plan = make_plan(request, workloads.describe(stop).workloads);
  if (settings.backend != BackendKind::host) build_gpu_backend(cache, stop);
  if (settings.backend == BackendKind::cuda && cache.toolchain().tracing_flags()) {
    build_injected_tracer(cache, stop);
    build_dram_sampler(cache, stop);
  }

  WorkQueue compilers(jobs);
  std::vector<std::future<protocol::Compiled>> results;
  results.reserve(plan.units.size());
  for (const protocol::Compile& unit : plan.units)
    results.push_back(compilers.ask([&] { return workloads.compile(unit, stop); }));

  bool has_all_compiled = true;
  for (auto& result : results) {
    const protocol::Compiled built = result.get();
    has_all_compiled = has_all_compiled && built.errors.empty();
    const std::string how =
        built.compile_s > 0 ? fmt::format("compiled in {:.1f} s", built.compile_s) : "in the cache";
    report(built.errors.empty() ? fmt::format("{}: {}", unit_label(plan.units[built.unit]), how)
                                : join(built.errors, "\n"));
  }
  if (code == nullptr) return has_all_compiled;
  Dataset found{.provenance = {{"Compiler", cache.toolchain().name}}, .builds = builds};
  for (const protocol::Compile& unit : plan.units) workloads.add_all_code(unit.unit, found);
  code->append(found);
  return has_all_compiled;
}

}  // namespace ks
