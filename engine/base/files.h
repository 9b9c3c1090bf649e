// Reading whole files, and replacing them so that a failure or a crash leaves the old one whole.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "engine/base/descriptor.h"

namespace ks {

std::string read_file(const std::filesystem::path& path);
/// Replaces the file through a PendingFile.
void write_file(const std::filesystem::path& path, std::string_view content);

/// Where the path lies below the folder, going by their text alone. Empty if it does not.
std::optional<std::filesystem::path> relative_within(const std::filesystem::path& path,
                                                     const std::filesystem::path& folder);

/// A new, empty file beside `destination`, which commit() moves into place. Otherwise it is removed.
class PendingFile {
 public:
  explicit PendingFile(const std::filesystem::path& destination);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  const std::filesystem::path& path() const { return temporary_; }
  void write(std::string_view content);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path destination_;
  std::filesystem::path temporary_;
  Descriptor file_;
};

/// Removes the PendingFiles that killed processes have left in the folder of this file.
void remove_abandoned_files(const std::filesystem::path& destination);

/// A private folder that is removed with all it holds.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

/// Removes the TemporaryFolders that killed processes of this machine have left there.
void remove_abandoned_folders(const std::filesystem::path& parent);

}  // namespace ks
