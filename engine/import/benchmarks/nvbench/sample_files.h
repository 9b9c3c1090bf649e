// The files of sample times that nvbench --jsonbin writes beside its JSON.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace ks::benchmarks {

/// The JSON is untrusted, so only plain files in or below its own folder are opened.
class SampleFiles {
 public:
  explicit SampleFiles(const std::filesystem::path& json);

  /// Seconds. Throws BadRow with the reason where the file is missing, misplaced or not as described.
  std::vector<double> read(const std::string& recorded_path, std::int64_t count);

 private:
  std::filesystem::path locate(const std::filesystem::path& recorded) const;

  /// Empty for pasted text and stdin.
  std::filesystem::path folder_;
  std::filesystem::path json_name_;
  std::int64_t samples_read_ = 0;
};

}  // namespace ks::benchmarks
