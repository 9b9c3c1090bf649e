// A .kscope file that is open for appending. Meanwhile it keeps a write-ahead log, so that readers and
// the writer never wait for each other, and a kill loses nothing that was committed.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>

#include "engine/store/file_claim.h"
#include "engine/store/table_writer.h"

namespace ks::store {

class GrowingFile {
 public:
  /// The file must exist. It is not changed until the first append, which also migrates a version 1 file.
  explicit GrowingFile(const std::filesystem::path& path);
  GrowingFile(const GrowingFile&) = delete;
  GrowingFile& operator=(const GrowingFile&) = delete;
  ~GrowingFile();

  /// All of the batch or none of it. After a failure, such as a full disk, appending may go on.
  void append(const Dataset& batch);
  /// Reads a long trace back to sketch it, where that is worth it and possible.
  void add_sketch(const Sketcher& sketcher);
  /// Checkpoints the log, and removes it unless a reader is using it. Nothing may follow.
  void close();

 private:
  void start_log();
  void checkpoint_when_due();

  std::filesystem::path path_;
  FileClaim claim_;
  sqlite::Database database_;
  bool has_log_ = false;
  bool is_closed_ = false;
  std::optional<TableWriter> tables_;
  std::chrono::steady_clock::time_point next_checkpoint_;
};

/// Makes a file that a killed run left whole by itself, and removes what SQLite kept beside it. SQLite
/// would otherwise apply the old log to a new file of the same name. The caller holds the claim.
void retire_side_files(const std::filesystem::path& path, const FileClaim& claim);

}  // namespace ks::store
