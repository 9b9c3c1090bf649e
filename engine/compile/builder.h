// Compiles a run's workloads for each of its builds, and holds every build to its seal.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <stop_token>

#include "engine/compile/sealer.h"
#include "engine/compile/workload_build.h"
#include "engine/protocol/messages.h"

namespace ks {

/// Safe to use from several threads.
class Builder {
 public:
  /// Gets the builds' records whenever they have grown, before anything that they cover can be measured.
  using SealListener = std::function<void(const std::vector<Build>&)>;

  /// Seals the builds. Throws an Error if one cannot be resolved, or is no longer what `settings` says it
  /// was.
  Builder(const protocol::Open& settings, ModuleCache& cache, SealListener listener,
          const std::stop_token& stop);

  protocol::Compiled compile(const protocol::Compile& request, const std::stop_token& stop);
  /// Needs a unit that has been compiled.
  BuiltVariant variant_for(std::uint32_t unit, const protocol::Candidate& candidate);

 private:
  void seal(const std::string& workload, const std::vector<WorkloadBuild>& compiled);

  ModuleCache& cache_;
  SealListener listener_;
  Sealer sealer_;
  /// For each workload by name, in the order of the builds.
  std::map<std::string, std::vector<BuildSetup>> setups_;
  std::mutex seal_mutex_;
  std::vector<Build> builds_;
  std::mutex units_mutex_;
  std::map<std::uint32_t, std::map<BuildLabel, std::vector<BuiltVariant>>> units_;
};

}  // namespace ks
