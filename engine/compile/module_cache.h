// Compiles source text into shared modules, and keeps them for as long as nothing they came from changes.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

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
  explicit ModuleCache(Toolchain toolchain);

  const Toolchain& toolchain() const { return toolchain_; }
  InputFiles& files() { return files_; }
  CompileResult compile(const CompileJob& job, const std::stop_token& stop = {});

 private:
  /// A job with the compiler's whole command line, less its input and output.
  struct Recipe {
    const CompileJob& job;
    std::vector<std::string> flags;
    std::string key;
  };

  std::optional<CompileResult> find(const Recipe& recipe);
  /// Empty if an input changed while the compiler ran, since nobody knows which version it read.
  std::optional<CompileResult> run_compiler(const Recipe& recipe, const std::stop_token& stop);
  std::vector<InputFile> look_at(const std::vector<std::string>& paths);
  /// The file that holds the name of the module made from these inputs.
  std::filesystem::path entry_path(const Recipe& recipe, std::vector<std::string> paths,
                                   const std::vector<InputFile>& inputs) const;
  std::filesystem::path plain_alias(const std::filesystem::path& folder) const;

  Toolchain toolchain_;
  std::filesystem::path folder_;
  InputFiles files_;
};

/// How many compilers can run at once, leaving a core for measuring.
unsigned compile_job_limit();

/// Text that includes the file, for CompileJob::source.
std::string include_line(const std::filesystem::path& file);

}  // namespace ks
