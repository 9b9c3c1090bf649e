// A run's builds on this machine: how each compiles each workload, and the seals that hold them to it.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <stop_token>

#include "engine/compile/sealer.h"
#include "engine/protocol/messages.h"

namespace ks {

/// Safe to use from several threads.
class SealedBuilds {
 public:
  /// Gets the builds' records whenever they have grown, before anything that they cover can be measured.
  using Listener = std::function<void(const std::vector<Build>&)>;
  /// The files of each module that a build has made. With none, the build's known files are checked.
  using ModuleInputs = std::vector<std::vector<InputFile>>;

  /// Throws an Error if a build cannot be resolved, or is no longer what `settings` says it was.
  SealedBuilds(const protocol::Open& settings, ModuleCache& cache, Listener listener,
               const std::stop_token& stop);

  ModuleCache& cache() { return cache_; }
  /// In the order of the builds.
  const std::vector<BuildSetup>& setups(const WorkloadSource& workload) const {
    return setups_.at(workload.name);
  }
  /// Takes an entry for each build, and throws as Sealer does. Whatever has one `part` name must always read
  /// the same files.
  void admit(const WorkloadSource& workload, const std::string& part,
             const std::vector<ModuleInputs>& inputs);
  /// For one build's files that come into use one by one, as Python's imports do.
  void admit_files(const WorkloadSource& workload, std::size_t build, const std::vector<InputFile>& files);
  /// Holds every build to a fact about this machine.
  void pin(const std::string& name, const std::string& value);

 private:
  /// Keeps the change only if it throws nothing.
  void grow(const std::function<void(std::vector<Build>&)>& change);

  ModuleCache& cache_;
  Listener listener_;
  Sealer sealer_;
  std::map<std::string, std::vector<BuildSetup>> setups_;
  std::mutex mutex_;
  std::vector<Build> builds_;
};

}  // namespace ks
