#include "engine/runner/workload_set.h"

#include <fmt/format.h>

#include <future>

#include "engine/base/work_queue.h"
#include "engine/model/counter_metrics.h"
#include "engine/runner/module_workload.h"
#include "engine/runner/nvbench/nvbench_workload.h"
#include "engine/runner/python/python_workload.h"

namespace ks {

WorkloadSet::WorkloadSet(const protocol::Open& settings, ModuleCache& cache, SealedBuilds::Listener listener,
                         const std::stop_token& stop, unsigned compile_jobs)
    : builds_(settings, cache, std::move(listener), stop),
      compiler_(cache, compile_jobs, settings.source_lines),
      inspector_(cache.toolchain(), compile_jobs),
      is_comparison_(settings.builds.size() > 1),
      margin_(settings.margin) {
  for (const BuildSpec& build : settings.builds) labels_.push_back(build.label);
  std::shared_ptr<NvbenchTools> nvbench;
  for (const WorkloadSource& source : settings.workloads) {
    switch (source.kind) {
      case WorkloadKind::module:
        workloads_.push_back(std::make_unique<ModuleWorkload>(source, builds_, compiler_, loader_));
        break;
      case WorkloadKind::nvbench:
        if (!nvbench) nvbench = std::make_shared<NvbenchTools>(settings, builds_, compiler_, loader_);
        workloads_.push_back(std::make_unique<NvbenchWorkload>(source, nvbench));
        break;
      case WorkloadKind::python:
        workloads_.push_back(std::make_unique<PythonWorkload>(source, builds_, settings.device));
        break;
    }
  }
}

protocol::Described WorkloadSet::describe(const std::stop_token& stop) {
  WorkQueue describers(std::min<unsigned>(compile_job_limit() + 1, workloads_.size()));
  std::vector<std::future<std::vector<WorkloadSpec>>> answers;
  answers.reserve(workloads_.size());
  for (const auto& workload : workloads_)
    answers.push_back(describers.ask([&] { return workload->describe(stop); }));
  protocol::Described described;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    for (WorkloadSpec& spec : answers[i].get()) {
      if (!owners_.emplace(spec.name, workloads_[i].get()).second)
        throw Error(ErrorKind::bad_input, fmt::format("two benchmarks are named {}; rename one", spec.name));
      described.workloads.push_back(std::move(spec));
    }
  }
  return described;
}

protocol::Compiled WorkloadSet::compile(const protocol::Compile& request, const std::stop_token& stop) {
  const auto owner = owners_.find(request.workload);
  if (owner == owners_.end()) throw Error(ErrorKind::failed, "no workload is named " + request.workload);
  protocol::Compiled compiled = owner->second->compile(request, stop);
  const bool may_differ = is_comparison_ ? !compiled.is_identical : request.variants.size() > 1;
  const UnitModules modules = owner->second->modules_of(request.unit);
  inspector_.learn_source_lines(compiler_, stop);
  if (may_differ) inspector_.prepare(modules);
  // A module is named after its content.
  for (const BuildLabel& label : labels_) {
    for (const auto& [build, module] : modules)
      compiled.modules += build == label ? module.filename().string() : "";
  }
  const std::scoped_lock lock(units_mutex_);
  units_[request.unit] = {owner->first, owner->second};
  return compiled;
}

WorkloadSet::Benchmark WorkloadSet::benchmark_of(std::uint32_t unit) {
  const std::scoped_lock lock(units_mutex_);
  return units_.at(unit);
}

void WorkloadSet::add_all_code(std::uint32_t unit, Dataset& results) {
  const UnitModules modules = benchmark_of(unit).workload->modules_of(unit);
  inspector_.prepare(modules);
  inspector_.add_all(modules, results);
}

void WorkloadSet::add_code_if_times_differ(std::uint32_t unit, Dataset& results) {
  inspector_.add_if_times_differ(benchmark_of(unit).workload->modules_of(unit),
                                 is_comparison_ ? margin_ : Margin{offset_type_margin}, results);
}

}  // namespace ks
