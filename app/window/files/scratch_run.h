// The place in the state folder where a run is written until it is saved. It outlives a crash.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

class QLockFile;

namespace ks {

/// Holds a lock that tells other windows to leave the run alone.
class ScratchRun {
 public:
  /// Throws Error.
  static ScratchRun create();
  /// Empty if another window holds the folder, or it is gone.
  static std::optional<ScratchRun> claim(const std::filesystem::path& folder);

  ScratchRun(ScratchRun&&) noexcept;
  ScratchRun& operator=(ScratchRun&&) noexcept;
  /// Leaves the file for a later window to recover.
  ~ScratchRun();

  std::filesystem::path file() const { return folder_ / "run.kscope"; }
  void discard();

 private:
  ScratchRun(std::filesystem::path folder, std::unique_ptr<QLockFile> lock);

  std::filesystem::path folder_;
  std::unique_ptr<QLockFile> lock_;
};

/// The folders of runs that no live window holds, newest first. Removes those that hold nothing.
std::vector<std::filesystem::path> abandoned_runs();

}  // namespace ks
