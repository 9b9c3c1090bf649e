// Compiles source text into shared modules, and keeps them for as long as nothing they came from changes.
#pragma once

#include <filesystem>
#include <mutex>
#include <stop_token>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/compile/toolchain.h"

namespace ks {

struct CompileJob {
  std::string source;
  std::vector<std::filesystem::path> include_folders;
  std::vector<std::string> flags;
  bool has_device_code = true;
};

struct CompileResult {
  /// Empty if the compiler refused.
  std::filesystem::path module;
  std::string compiler_output;
  /// 0 for a module that was in the cache.
  double seconds = 0;
};

/// Safe to use from several threads and processes. A module's name is the digest of its source, flags,
/// compiler and architecture, and of the content of every header that it included.
class ModuleCache {
 public:
  explicit ModuleCache(Toolchain toolchain);

  const Toolchain& toolchain() const { return toolchain_; }
  CompileResult compile(const CompileJob& job, const std::stop_token& stop = {});

 private:
  struct KnownFile {
    std::mutex mutex;
    std::filesystem::file_time_type modified;
    std::string digest;
  };

  std::filesystem::path module_path(const std::string& key, const CompileJob& job,
                                    const std::vector<std::string>& headers);
  std::string file_digest(const std::string& path);
  std::filesystem::path plain_alias(const std::filesystem::path& folder) const;

  Toolchain toolchain_;
  std::filesystem::path folder_;
  std::mutex mutex_;
  std::unordered_map<std::string, KnownFile> known_files_;
};

/// How many compilers can run at once, leaving a core for measuring.
unsigned compile_job_limit();

/// Text that includes the file, for CompileJob::source.
std::string include_line(const std::filesystem::path& file);

}  // namespace ks
