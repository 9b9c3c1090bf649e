// The content of the files that compilers read. Each is read again only when it has changed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

namespace ks {

struct InputFile {
  /// With all links followed.
  std::filesystem::path path;
  /// Empty if there is no such file.
  std::string digest;
  /// When it was last written, moved or restored, in nanoseconds since 1970. No tool can set this back.
  std::int64_t changed_at_ns = 0;
  /// What it asks __has_include about.
  std::vector<std::string> probed_names;

  /// A time in the future comes from a file server's clock, and says nothing.
  bool has_changed_since(std::int64_t time_ns) const;
};

std::int64_t wall_clock_ns();

/// Safe to use from several threads.
class InputFiles {
 public:
  InputFile look_at(const std::string& path);

 private:
  struct Known {
    std::mutex mutex;
    std::uint64_t inode = 0;
    InputFile file;
  };

  std::mutex mutex_;
  std::unordered_map<std::string, Known> known_;
};

}  // namespace ks
