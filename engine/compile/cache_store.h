// The files of the cache folder: where each kind lies, whether it is whole, and when it goes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "engine/base/descriptor.h"

namespace ks {

/// $KERNELSCOPE_CACHE_GB, or 10 GB. Throws an Error for what is no size.
std::uintmax_t cache_limit_bytes();

/// Keeps a file or folder of the cache from being the next to go.
void mark_used(const std::filesystem::path& item);

/// Safe to use from several threads and processes. The only one that is open on a folder first removes what
/// killed runs left there, and then what was used longest ago, down to the limit.
class CacheStore {
 public:
  CacheStore();

  /// A folder for temporary files, on the cache's file system.
  std::filesystem::path scratch_folder() const { return plain_alias(folder_ / "scratch"); }
  /// The same path for the same text, since nvcc names internal symbols after the path.
  std::filesystem::path source_file(std::string_view text, const char* name) const;
  /// nvcc and hipcc pass their arguments through a shell, and nvcc splits them at commas.
  std::filesystem::path plain_alias(const std::filesystem::path& folder) const;

  std::optional<std::string> find_text(const std::string& name) const;
  void keep_text(const std::string& name, std::string_view text) const;

  /// Moves the file in, under the digest of its content.
  std::filesystem::path keep_file(const std::filesystem::path& file, std::string_view extension) const;
  /// Lets find_file() find one that keep_file() gave.
  void index_file(const std::string& key, const std::filesystem::path& kept) const;
  /// Empty too if it is damaged.
  std::optional<std::filesystem::path> find_file(const std::string& key) const;

 private:
  void prune() const;

  std::filesystem::path folder_;
  Descriptor lock_;
};

}  // namespace ks
