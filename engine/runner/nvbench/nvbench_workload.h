// A source that is written for nvbench, compiled against our header of the same interface.
#pragma once

#include "engine/compile/sealed_builds.h"
#include "engine/runner/module_instance.h"
#include "engine/runner/nvbench/nvbench_instance.h"
#include "engine/runner/nvbench/source_build.h"

namespace ks {

/// What the nvbench sources of a run share.
struct NvbenchTools {
  NvbenchTools(const protocol::Open& settings, SealedBuilds& builds, SharedCompiler& compiler,
               ModuleLoader& loader);

  SealedBuilds& builds;
  ModuleLoader& loader;
  SharedCompiler& compiler;
  /// One of several sources must not stop the others when it does not compile.
  bool is_one_source;
  bool only_describes;
  bool guesses_axes;
  std::string architecture;
};

class NvbenchWorkload final : public Workload {
 public:
  NvbenchWorkload(WorkloadSource source, std::shared_ptr<NvbenchTools> tools)
      : source_(std::move(source)), tools_(std::move(tools)) {}

  /// Has what any build has, so that what only Ref has is seen to be missing.
  std::vector<WorkloadSpec> describe(const std::stop_token& stop) override;
  protocol::Compiled compile(const protocol::Compile& request, const std::stop_token& stop) override;
  std::unique_ptr<Instance> set_up(std::uint32_t unit, const protocol::Candidate& candidate,
                                   const InstanceContext& context) override;
  UnitModules modules_of(std::uint32_t unit) override;
  /// Marks a row that times the kernels of another build's helper library.
  void review(std::uint32_t unit, Dataset& results) override;

 private:
  struct Unit {
    /// As the source names it.
    std::string benchmark;
    /// In the order of the builds.
    std::vector<NvbenchModule> modules;
  };

  void outline_builds(const std::stop_token& stop);
  const std::set<std::string>& symbols_of(const std::filesystem::path& object);
  std::vector<WorkloadSpec> describe_without_gpu(const std::stop_token& stop);
  std::vector<WorkloadSpec> specs_from(const std::vector<SourceBuild>& builds);
  void admit(const std::string& part, const std::vector<NvbenchModule>& modules);

  WorkloadSource source_;
  std::shared_ptr<NvbenchTools> tools_;
  std::vector<SourceBuild> builds_;
  /// By the names that the run uses: the source's own name, and the axes.
  std::map<std::string, std::pair<std::string, std::vector<AxisSpec>>> benchmarks_;
  std::atomic<double> unreported_compile_s_ = 0;
  std::mutex units_mutex_;
  std::map<std::uint32_t, Unit> units_;
  std::map<std::filesystem::path, std::set<std::string>> symbols_;
  /// Of the configuration whose instances are alive.
  std::weak_ptr<SharedConditions> conditions_;
};

}  // namespace ks
