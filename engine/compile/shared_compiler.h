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
  SharedCompiler(ModuleCache& cache, unsigned jobs, bool wants_source_lines = false)
      : cache_(cache), wants_source_lines_(wants_source_lines), workers_(jobs) {}

  const Toolchain& toolchain() const { return cache_.toolchain(); }
  const CacheStore& store() const { return cache_.store(); }
  /// Only the call that does the work is told of its time.
  CompileResult compile(const CompileJob& job, const std::stop_token& stop);
  /// For the code that is timed. Line tables could change it, so where they are wanted, they go into a twin
  /// that is compiled beside it.
  CompileResult compile_timed(const CompileJob& job, const std::stop_token& stop);
  /// Those since the last call.
  std::vector<std::filesystem::path> take_twins();

 private:
  ModuleCache& cache_;
  bool wants_source_lines_;
  std::mutex mutex_;
  std::map<std::string, std::shared_future<CompileResult>> under_way_;
  std::vector<std::filesystem::path> twins_;
  WorkQueue workers_;
};

}  // namespace ks
