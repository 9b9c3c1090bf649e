// The workloads of a run, each behind the interface of its kind.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "engine/compile/builder.h"
#include "engine/runner/module_instance.h"

namespace ks {

/// Safe to use from several threads.
class WorkloadSet {
 public:
  /// Seals the builds.
  WorkloadSet(const protocol::Open& settings, ModuleCache& cache, Builder::SealListener listener,
              const std::stop_token& stop);

  protocol::Described describe(const std::stop_token& stop);
  protocol::Compiled compile(const protocol::Compile& request, const std::stop_token& stop);

  struct Entry {
    std::string name;
    std::unique_ptr<Workload> workload;
  };
  /// Needs a unit that has been compiled.
  const Entry& owner_of(std::uint32_t unit);

 private:
  Builder builder_;
  ModuleLoader loader_;
  std::vector<Entry> entries_;
  std::mutex owners_mutex_;
  std::map<std::uint32_t, const Entry*> owners_;
};

}  // namespace ks
