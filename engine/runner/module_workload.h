// A workload that is written against our header, and compiled into modules.
#pragma once

#include <map>
#include <mutex>

#include "engine/compile/sealed_builds.h"
#include "engine/compile/workload_build.h"
#include "engine/runner/module_instance.h"

namespace ks {

class ModuleWorkload final : public Workload {
 public:
  ModuleWorkload(WorkloadSource source, SealedBuilds& builds, SharedCompiler& compiler, ModuleLoader& loader)
      : source_(std::move(source)), builds_(builds), compiler_(compiler), loader_(loader) {}

  std::vector<WorkloadSpec> describe(const std::stop_token& stop) override;
  protocol::Compiled compile(const protocol::Compile& request, const std::stop_token& stop) override;
  std::unique_ptr<Instance> set_up(std::uint32_t unit, const protocol::Candidate& candidate,
                                   const InstanceContext& context) override;
  UnitModules modules_of(std::uint32_t unit) override;

 private:
  WorkloadSource source_;
  SealedBuilds& builds_;
  SharedCompiler& compiler_;
  ModuleLoader& loader_;
  std::mutex units_mutex_;
  std::map<std::uint32_t, std::map<BuildLabel, std::vector<BuiltVariant>>> units_;
};

}  // namespace ks
