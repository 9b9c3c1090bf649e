#include "engine/jobs/precompile.h"

#include <fmt/format.h>

#include <future>

#include "engine/base/text.h"
#include "engine/base/work_queue.h"
#include "engine/compile/builder.h"
#include "engine/compile/gpu_support.h"
#include "engine/plan/plan.h"

namespace ks {

bool precompile(const RunRequest& request, const std::string& architecture,
                const std::function<void(const std::string&)>& report, const std::stop_token& stop) {
  validate(request);
  const Plan plan = make_plan(request);
  Builder builder({.backend = request.backend, .library = request.library, .sides = sides_of(request)},
                  architecture);
  if (request.backend != "host") build_gpu_backend(builder.cache(), stop);
  if (request.backend == "cuda" && builder.cache().toolchain().tracing_flags())
    build_injected_tracer(builder.cache(), stop);

  // No core needs to be kept free for measuring.
  WorkQueue compilers(compile_job_limit() + 1);
  std::vector<std::future<protocol::Built>> results;
  for (const protocol::Build& unit : plan.units) {
    auto task =
        std::make_shared<std::packaged_task<protocol::Built()>>([&] { return builder.build(unit, stop); });
    results.push_back(task->get_future());
    compilers.post([task](const std::stop_token&) { (*task)(); });
  }

  bool has_all_compiled = true;
  for (auto& result : results) {
    const protocol::Built built = result.get();
    has_all_compiled = has_all_compiled && built.errors.empty();
    const std::string how =
        built.compile_s > 0 ? fmt::format("compiled in {:.1f} s", built.compile_s) : "in the cache";
    report(built.errors.empty() ? fmt::format("{}: {}", unit_label(plan.units[built.unit]), how)
                                : join(built.errors, "\n"));
  }
  return has_all_compiled;
}

}  // namespace ks
