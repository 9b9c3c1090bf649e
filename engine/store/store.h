// Writing and reading .kscope files. docs/file-format.md describes them.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>

#include "engine/model/dataset.h"
#include "engine/model/saved_sketch.h"
#include "engine/sqlite/database.h"

namespace ks {

/// Writes a file batch by batch. When append() returns, the batch survives a kill, and other programs
/// can read it.
class StoreWriter {
 public:
  enum class Mode {
    replace,  ///< Any earlier file stays whole until the first batch with results, or with `pending`, is
              ///< safe.
    extend,   ///< Adds to an existing .kscope file.
  };

  StoreWriter(const std::filesystem::path& path, Mode mode);
  StoreWriter(const StoreWriter&) = delete;
  StoreWriter& operator=(const StoreWriter&) = delete;
  ~StoreWriter();

  /// Has the same effect on the file as Dataset::append has on a dataset.
  void append(const Dataset& batch);
  /// Leaves one self-contained file at the path, even if it holds no results. A long trace gets a sketch
  /// if there is a `sketcher`.
  void finish(const Sketcher& sketcher = {});

 private:
  class File;
  std::unique_ptr<File> file_;
};

/// Throws if the path cannot be written, is being written, or holds a newer or foreign database.
void check_can_save(const std::filesystem::path& path);

inline constexpr std::string_view backup_extension = ".bak";

struct KeptFile {
  std::filesystem::path path;
  /// Empty unless it holds a run.
  std::string run_request;
};

/// Copies the file at the path to NAME.bak, before a run replaces it. A file that
/// holds no times is not kept, so that failed runs cannot push out a good one. Throws, leaving both files as
/// they were, if NAME.bak cannot be replaced.
std::optional<KeptFile> keep_backup(const std::filesystem::path& path);

/// Replaces the file only once the new one is complete. A long trace gets a sketch if there is a `sketcher`.
void save_dataset(const Dataset& data, const std::filesystem::path& path, const std::stop_token& stop = {},
                  const Sketcher& sketcher = {});

/// Gets each dispatch once, a block at a time, with the table that its ids refer to.
using DispatchVisitor = std::function<void(const DispatchTable&, std::span<const Dispatch>)>;

/// Treats the file as untrusted and never changes it. `progress` gets fractions from 0 to 1. `visit` sees
/// rows while they are still in the cache. Both are called on this thread.
Dataset read_store(const std::filesystem::path& path, const std::stop_token& stop = {},
                   const std::function<void(double)>& progress = {}, const DispatchVisitor& visit = {});

/// The same for a database that was opened as untrusted.
Dataset read_store(const sqlite::Database& database, const std::stop_token& stop = {},
                   const std::function<void(double)>& progress = {}, const DispatchVisitor& visit = {});

/// Takes milliseconds for a trace of any length. Empty for any other file, and where the sketch is missing,
/// outdated or damaged.
std::optional<SavedSketch> find_sketch(const std::filesystem::path& path, const std::stop_token& stop = {});

}  // namespace ks
