#include "engine/store/growing_file.h"

#include <fmt/format.h>

#include <fstream>
#include <utility>

#include "engine/base/error.h"
#include "engine/store/measurement_tables.h"
#include "engine/store/sketch_table.h"
#include "engine/store/version1.h"

namespace ks::store {
namespace {

/// SQLite keeps these beside the file that a symbolic link leads to.
std::filesystem::path side_file(const std::filesystem::path& path, const char* suffix) {
  return std::filesystem::weakly_canonical(path) += suffix;
}

sqlite::Database open_existing_store(const std::filesystem::path& path, const FileClaim& claim) {
  if (!claim.is_store()) {
    throw Error(ErrorKind::bad_input, fmt::format("{}: {}", path.string(),
                                                  std::filesystem::exists(path)
                                                      ? "only an uncompressed .kscope file can be added to"
                                                      : "there is no such file to add to"));
  }
  return sqlite::Database::open_for_writing(path);
}

}  // namespace

GrowingFile::GrowingFile(const std::filesystem::path& path)
    : path_(path), claim_(path), database_(open_existing_store(path, claim_)) {}

GrowingFile::~GrowingFile() {
  try {
    close();
  } catch (const std::exception&) {
    // The log stays beside the file, and still holds every batch.
  }
}

void GrowingFile::append(const Dataset& batch) {
  if (!has_log_) start_log();
  try {
    sqlite::Transaction transaction(database_);
    if (!tables_) {
      if (StoredFile(database_).version() == 1) migrate_version1(database_);
      tables_.emplace(database_);
    }
    tables_->append(batch);
    transaction.commit();
  } catch (...) {
    tables_.reset();
    throw;
  }
  checkpoint_when_due();
}

void GrowingFile::add_sketch(const Sketcher& sketcher) {
  // About a gigabyte. A recording needs little memory however long it is, and its end must not differ.
  constexpr std::size_t most_read_back = 20'000'000;
  const std::size_t count = count_dispatches(database_);
  if (!sketcher || !tables_ || !is_worth_sketching(count_measurements(database_), count) ||
      count > most_read_back)
    return;
  try {
    sqlite::Transaction transaction(database_);
    write_sketch(database_, sketcher(read_store(database_), {}));
    transaction.commit();
  } catch (const std::exception&) {
    // The disk or the memory is full, but every result is safe.
  }
}

void GrowingFile::start_log() {
  // A reader that finds no log beside a file in this mode takes it that nobody is writing.
  const std::ofstream log(side_file(path_, "-wal"), std::ios::app);
  if (!log) {
    throw Error(ErrorKind::bad_input,
                fmt::format("cannot write {}: no log can be made in its folder", path_.string()));
  }
  // The switch changes only the header. With no journal, a kill cannot leave one that blocks readers.
  if (database_.text("PRAGMA journal_mode") != "wal") database_.execute("PRAGMA journal_mode = OFF");
  if (database_.text("PRAGMA journal_mode = WAL") != "wal") {
    // Some network file systems lack the shared memory that a log needs.
    database_.execute("PRAGMA journal_mode = DELETE");
  } else {
    claim_.pin_log();
  }
  database_.execute("PRAGMA synchronous = NORMAL");
  has_log_ = true;
}

/// A checkpoint waits for the disk, so that batches outlast a power cut too. It gets a twentieth of the time.
void GrowingFile::checkpoint_when_due() {
  const auto start = std::chrono::steady_clock::now();
  if (start < next_checkpoint_) return;
  try {
    database_.execute("PRAGMA wal_checkpoint(PASSIVE)");
  } catch (const Error&) {
    // The batch is safe in the log, so it must not be reported as lost.
  }
  next_checkpoint_ = start + 20 * (std::chrono::steady_clock::now() - start);
}

void GrowingFile::close() {
  if (std::exchange(is_closed_, true)) return;
  claim_.unpin_log();
  if (database_.text("PRAGMA journal_mode") != "wal") return;
  database_.execute("PRAGMA busy_timeout = 500; PRAGMA wal_checkpoint(TRUNCATE)");
  try {
    // Only without a log can plain SQLite open the file in a read-only folder.
    database_.execute("PRAGMA journal_mode = OFF");
  } catch (const Error&) {
    // A reader is connected. The last connection to close removes the log.
  }
}

void retire_side_files(const std::filesystem::path& path, const FileClaim& claim) {
  if (claim.is_store() && std::filesystem::exists(side_file(path, "-wal")) &&
      sqlite::Database::open_for_writing(path).integer("PRAGMA wal_checkpoint(FULL)") != 0) {
    throw Error(ErrorKind::bad_input,
                fmt::format("cannot write {}: another program is using it", path.string()));
  }
  for (const char* suffix : {"-wal", "-shm", "-journal"}) std::filesystem::remove(side_file(path, suffix));
}

}  // namespace ks::store
