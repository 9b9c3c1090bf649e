// The workloads of a run, each behind the interface of its kind.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "engine/compile/job_limit.h"
#include "engine/compile/sealed_builds.h"
#include "engine/compile/shared_compiler.h"
#include "engine/runner/kernel_inspector.h"
#include "engine/runner/module_instance.h"

namespace ks {

/// Safe to use from several threads.
class WorkloadSet {
 public:
  /// Seals the builds. At most `compile_jobs` compilers run at once.
  WorkloadSet(const protocol::Open& settings, ModuleCache& cache, SealedBuilds::Listener listener,
              const std::stop_token& stop, unsigned compile_jobs = compile_job_limit());

  /// Call it once, before all else. Sources are described in parallel, as that may take a compiler.
  protocol::Described describe(const std::stop_token& stop);
  protocol::Compiled compile(const protocol::Compile& request, const std::stop_token& stop);

  struct Benchmark {
    std::string name;
    Workload* workload = nullptr;
  };
  /// Needs a unit that has been compiled.
  Benchmark benchmark_of(std::uint32_t unit);

  /// Only one thread may use these two, which are those of KernelInspector.
  void add_all_code(std::uint32_t unit, Dataset& results);
  void add_code_if_times_differ(std::uint32_t unit, Dataset& results);

 private:
  SealedBuilds builds_;
  SharedCompiler compiler_;
  std::vector<BuildLabel> labels_;
  ModuleLoader loader_;
  KernelInspector inspector_;
  bool is_comparison_;
  Margin margin_;
  std::vector<std::unique_ptr<Workload>> workloads_;
  std::map<std::string, Workload*> owners_;
  std::mutex units_mutex_;
  std::map<std::uint32_t, Benchmark> units_;
};

}  // namespace ks
