// Runs the compiles of all nvbench sources of a run: each distinct one once, and only so many at a time.
#pragma once

#include <future>
#include <map>
#include <mutex>

#include "engine/base/work_queue.h"
#include "engine/compile/module_cache.h"

namespace ks {

/// Safe to use from several threads.
class SharedCompiler {
 public:
  explicit SharedCompiler(ModuleCache& cache) : cache_(cache) {}

  const Toolchain& toolchain() const { return cache_.toolchain(); }
  /// Only the call that does the work is told of its time.
  CompileResult compile(const CompileJob& job, const std::stop_token& stop);

 private:
  ModuleCache& cache_;
  std::mutex mutex_;
  std::map<std::string, std::shared_future<CompileResult>> under_way_;
  WorkQueue workers_{compile_job_limit()};
};

}  // namespace ks
