// Compiles source text into shared modules, and keeps them for as long as nothing they came from changes.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/base/process.h"
#include "engine/compile/cache_store.h"
#include "engine/compile/input_files.h"
#include "engine/compile/toolchain.h"

namespace ks {

struct CompileJob {
  std::string source;
  std::vector<std::filesystem::path> include_folders;
  std::vector<std::string> flags;
  /// Set on top of this process's.
  std::map<std::string, std::string> environment;
  bool has_device_code = true;
  /// Stops before linking. The result is an object file, for the flags of another job.
  bool is_object = false;
};

struct CompileResult {
  /// Empty if the compiler refused.
  std::filesystem::path module;
  /// Every file that the compiler and the linker read for it.
  std::vector<InputFile> inputs;
  std::string compiler_output;
  /// 0 for a module that was in the cache.
  double seconds = 0;
};

/// Safe to use from several threads and processes. A module is found by the digest of its source, flags,
/// toolchain and environment, of every file that went into it, and of the files that could hide those. It is
/// named after its own content, so a damaged one is noticed and compiled again.
class ModuleCache {
 public:
  explicit ModuleCache(Toolchain toolchain) : toolchain_(std::move(toolchain)) {}

  const Toolchain& toolchain() const { return toolchain_; }
  InputFiles& files() { return files_; }
  const CacheStore& store() const { return store_; }
  CompileResult compile(const CompileJob& job, const std::stop_token& stop = {});

 private:
  /// A job with the compiler's whole command line, less its input and output.
  struct Recipe {
    const CompileJob& job;
    std::vector<std::string> flags;
    std::string key;
  };

  /// What a compiler has done, before its module is in the cache.
  struct Compilation {
    CapturedOutput captured;
    /// The files that it read, as it spelled them.
    std::vector<std::string> paths;
    std::filesystem::path module;
    /// What find() or remember() saw at those paths.
    std::vector<InputFile> inputs;
  };

  std::optional<Compilation> find(const Recipe& recipe);
  /// Empty if an input changed while the compiler ran, since nobody knows which version it read.
  std::optional<CompileResult> run_compiler(const Recipe& recipe, const std::stop_token& stop);
  /// Empty where only nvcc itself can do it.
  std::optional<Compilation> compile_in_steps(const Recipe& recipe, const Invocation& command,
                                              const std::filesystem::path& scratch, std::int64_t started_ns,
                                              const std::stop_token& stop);
  /// Takes the traced files out of the output, and the module into the cache.
  Compilation collect(const Recipe& recipe, CapturedOutput captured, std::vector<std::string> paths,
                      const std::filesystem::path& scratch) const;
  /// Lets find() find the module. False if an input has changed since that time.
  bool remember(const Recipe& recipe, Compilation& compiled, std::int64_t started_ns);
  std::vector<InputFile> look_at(const std::vector<std::string>& paths);
  /// Under which the module made from these inputs is kept.
  std::string entry_key(const Recipe& recipe, std::vector<std::string> paths,
                        const std::vector<InputFile>& inputs) const;

  Toolchain toolchain_;
  CacheStore store_;
  InputFiles files_;
};

/// Text that includes the file, for CompileJob::source.
std::string include_line(const std::filesystem::path& file);

}  // namespace ks
