// The right to write or replace one .kscope file, which only one writer has at a time.
#pragma once

#include <filesystem>

#include "engine/base/descriptor.h"

namespace ks::store {

class FileClaim {
 public:
  /// Refuses, without touching it, a file that another writer has claimed, and a database that is newer
  /// or foreign. A file that does not exist needs no claim.
  explicit FileClaim(const std::filesystem::path& path);

  bool is_store() const { return is_store_; }

  /// Stops any connection from removing the write-ahead log as it closes. SQLite's own lock does that
  /// too, but POSIX drops it whenever any thread of this process closes any descriptor of the file.
  void pin_log() const;
  void unpin_log() const;

 private:
  Descriptor file_;
  bool is_store_ = false;
};

}  // namespace ks::store
