#include "engine/runner/workload_set.h"

#include <algorithm>

#include "engine/runner/module_workload.h"

namespace ks {

WorkloadSet::WorkloadSet(const protocol::Open& settings, ModuleCache& cache, Builder::SealListener listener,
                         const std::stop_token& stop)
    : builder_(settings, cache, std::move(listener), stop) {
  for (const WorkloadSource& source : settings.workloads)
    entries_.push_back({source.name, std::make_unique<ModuleWorkload>(source, builder_, loader_)});
}

protocol::Described WorkloadSet::describe(const std::stop_token& stop) {
  protocol::Described described;
  for (const Entry& entry : entries_) described.workloads.push_back(entry.workload->describe(stop));
  return described;
}

protocol::Compiled WorkloadSet::compile(const protocol::Compile& request, const std::stop_token& stop) {
  const auto owner = std::ranges::find(entries_, request.workload, &Entry::name);
  if (owner == entries_.end()) throw Error(ErrorKind::failed, "no workload is named " + request.workload);
  protocol::Compiled compiled = owner->workload->compile(request, stop);
  const std::scoped_lock lock(owners_mutex_);
  owners_[request.unit] = &*owner;
  return compiled;
}

const WorkloadSet::Entry& WorkloadSet::owner_of(std::uint32_t unit) {
  const std::scoped_lock lock(owners_mutex_);
  return *owners_.at(unit);
}

}  // namespace ks
