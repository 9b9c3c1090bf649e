// Runs the compiles of a run: each distinct one once, and only so many at a time.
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
  SharedCompiler(ModuleCache& cache, unsigned jobs) : cache_(cache), workers_(jobs) {}

  const Toolchain& toolchain() const { return cache_.toolchain(); }
  const CacheStore& store() const { return cache_.store(); }
  /// Only the call that does the work is told of its time.
  CompileResult compile(const CompileJob& job, const std::stop_token& stop);

 private:
  ModuleCache& cache_;
  std::mutex mutex_;
  std::map<std::string, std::shared_future<CompileResult>> under_way_;
  WorkQueue workers_;
};

}  // namespace ks
