#include "engine/compile/sealed_builds.h"

#include <algorithm>

#include "engine/base/work_queue.h"
#include "engine/model/seal.h"

namespace ks {

SealedBuilds::SealedBuilds(const protocol::Open& settings, ModuleCache& cache, Listener listener,
                           const std::stop_token& stop)
    : cache_(cache), listener_(std::move(listener)), sealer_(cache, settings.place) {
  const std::int64_t now_ns = wall_clock_ns();
  for (const BuildSpec& spec : settings.builds) {
    const auto earlier = std::ranges::find(settings.sealed, spec.label, &Build::label);
    Build& build = builds_.emplace_back(earlier != settings.sealed.end() ? *earlier : Build{spec.label});
    if (!build.sealed_at_ns) build.sealed_at_ns = now_ns;
    sealer_.verify(build);
  }
  // Copying a revision takes seconds, and a bisection has a dozen.
  auto setups = map_in_parallel(settings.builds, [&](const BuildSpec& spec) {
    Build& build = builds_[&spec - settings.builds.data()];
    BuildResolver resolver({settings.backend, settings.library, settings.include_folders});
    std::vector<BuildSetup> own;
    own.reserve(settings.workloads.size());
    for (const WorkloadSource& workload : settings.workloads)
      extend_seal(build, own.emplace_back(resolver.resolve(spec, workload, build, stop)).record);
    return own;
  });
  for (auto& own : setups) {
    for (std::size_t i = 0; i < own.size(); ++i)
      setups_[settings.workloads[i].name].push_back(std::move(own[i]));
  }
  listener_(builds_);
}

void SealedBuilds::admit(const WorkloadSource& workload, const std::string& part,
                         const std::vector<ModuleInputs>& inputs) {
  grow([&](std::vector<Build>& builds) {
    ModuleInputs all_modules;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      // A compile may have failed because someone is in the middle of an edit.
      if (inputs[i].empty()) sealer_.verify(builds[i]);
      for (const auto& files : inputs[i]) sealer_.add_inputs(builds[i], setups(workload)[i], part, files);
      all_modules.insert(all_modules.end(), inputs[i].begin(), inputs[i].end());
    }
    require_separable(all_modules);
  });
}

void SealedBuilds::admit_files(const WorkloadSource& workload, std::size_t build,
                               const std::vector<InputFile>& files) {
  grow([&](std::vector<Build>& builds) {
    sealer_.add_inputs(builds.at(build), setups(workload)[build], "", files);
  });
}

void SealedBuilds::pin(const std::string& name, const std::string& value) {
  grow([&](std::vector<Build>& builds) {
    for (Build& build : builds) sealer_.add_fact(build, name, value);
  });
}

void SealedBuilds::grow(const std::function<void(std::vector<Build>&)>& change) {
  const std::scoped_lock lock(mutex_);
  std::vector<Build> grown = builds_;
  change(grown);
  if (grown == builds_) return;
  builds_ = std::move(grown);
  listener_(builds_);
}

}  // namespace ks
