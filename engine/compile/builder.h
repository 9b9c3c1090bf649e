// Builds the engine's units for every side, and remembers the results.
#pragma once

#include <map>
#include <mutex>
#include <stop_token>

#include "engine/compile/workload_build.h"
#include "engine/protocol/messages.h"

namespace ks {

/// Safe to use from several threads.
class Builder {
 public:
  Builder(protocol::Open settings, const std::string& architecture);

  ModuleCache& cache() { return cache_; }
  protocol::Built build(const protocol::Build& request, const std::stop_token& stop);

  /// These need a unit that has been built.
  std::string benchmark_of(std::uint32_t unit);
  std::vector<BuiltVariant> variants_for(const protocol::Measure& request);

 private:
  struct Unit {
    std::string benchmark;
    std::vector<WorkloadBuild> sides;
  };

  std::vector<BuildSide> sides_for(const protocol::Build& request, const std::stop_token& stop);

  protocol::Open settings_;
  ModuleCache cache_;
  std::mutex sides_mutex_;
  std::map<std::string, std::vector<BuildSide>> sides_by_workload_;
  std::mutex units_mutex_;
  std::map<std::uint32_t, Unit> units_;
};

}  // namespace ks
