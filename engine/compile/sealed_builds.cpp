#include "engine/compile/sealed_builds.h"

#include <algorithm>

#include "engine/model/seal.h"

namespace ks {

SealedBuilds::SealedBuilds(const protocol::Open& settings, ModuleCache& cache, Listener listener,
                           const std::stop_token& stop)
    : cache_(cache), listener_(std::move(listener)), sealer_(cache, settings.place) {
  const std::int64_t now_ns = wall_clock_ns();
  BuildResolver resolver({settings.backend, settings.library, settings.include_folders});
  for (const BuildSpec& spec : settings.builds) {
    const auto earlier = std::ranges::find(settings.sealed, spec.label, &Build::label);
    Build& build = builds_.emplace_back(earlier != settings.sealed.end() ? *earlier : Build{spec.label});
    if (!build.sealed_at_ns) build.sealed_at_ns = now_ns;
    sealer_.verify(build);
    for (const WorkloadSource& workload : settings.workloads)
      extend_seal(build,
                  setups_[workload.name].emplace_back(resolver.resolve(spec, workload, build, stop)).record);
  }
  listener_(builds_);
}

void SealedBuilds::admit(const WorkloadSource& workload, const std::string& part,
                         const std::vector<ModuleInputs>& inputs) {
  const std::scoped_lock lock(mutex_);
  std::vector<Build> grown = builds_;
  ModuleInputs all_modules;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    // A compile may have failed because someone is in the middle of an edit.
    if (inputs[i].empty()) sealer_.verify(grown[i]);
    for (const auto& files : inputs[i]) sealer_.add_inputs(grown[i], setups(workload)[i], part, files);
    all_modules.insert(all_modules.end(), inputs[i].begin(), inputs[i].end());
  }
  require_separable(all_modules);
  if (grown == builds_) return;
  builds_ = std::move(grown);
  listener_(builds_);
}

}  // namespace ks
