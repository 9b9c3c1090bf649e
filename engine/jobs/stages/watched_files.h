// The files that a watch looks at, with what each held when it was last taken.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/compile/input_files.h"

namespace ks {

struct FileChange {
  std::string path;
  std::string before;
  std::string after;
  /// A binary file's texts are empty.
  bool is_binary = false;
};

/// It goes by content, so that it works on any file system and with any editor's way of saving.
class WatchedFiles {
 public:
  /// One that was written after `since_ns` counts as changed. A known one stays as it is.
  void add(const std::string& path, std::int64_t since_ns);
  bool has_changed();
  /// Waits until the files hold still, since one save can be several writes.
  std::vector<FileChange> take_changes();
  /// Empty unless that is what the file held.
  std::optional<std::string_view> content_of(const std::string& path, const std::string& digest) const;

 private:
  struct Taken {
    std::string digest;
    std::string content;
  };

  Taken take(const std::string& path);
  std::string digests_now();

  InputFiles disk_;
  std::map<std::string, Taken> files_;
};

}  // namespace ks
