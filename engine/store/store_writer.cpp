#include <memory>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/store/growing_file.h"
#include "engine/store/schema.h"
#include "engine/store/sketch_table.h"
#include "engine/store/store.h"

namespace ks {
namespace {

/// Until its last step this leaves the path alone, so it needs no journal.
void write_whole_store(const std::filesystem::path& path, const std::stop_token& stop,
                       const std::function<void(sqlite::Database&)>& fill) {
  check_can_save(path);
  remove_abandoned_files(path);
  PendingFile file(path);
  {
    auto database = sqlite::Database::open_for_writing(file.path(), path.string());
    database.execute(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA temp_store = MEMORY; PRAGMA page_size = "
        "8192; BEGIN");
    store::create_schema(database);
    fill(database);
    database.execute("COMMIT");
  }
  if (stop.stop_requested()) throw Cancelled();
  const store::FileClaim claim(path);
  store::retire_side_files(path, claim);
  file.commit();
}

}  // namespace

class StoreWriter::File {
 public:
  File(const std::filesystem::path& path, Mode mode) : path_(path), is_in_place_(mode == Mode::extend) {
    // Fail now, and not when there are results to lose.
    check_can_save(path);
    if (is_in_place_) growing_ = std::make_unique<store::GrowingFile>(path);
  }

  void append(const Dataset& batch) {
    if (is_in_place_) {
      if (!growing_) growing_ = std::make_unique<store::GrowingFile>(path_);
      growing_->append(batch);
    } else if (batch.empty() && !batch.pending) {
      waiting_.append(batch);
    } else {
      put_in_place(batch);
      // This claims the file.
      growing_ = std::make_unique<store::GrowingFile>(path_);
    }
  }

  void finish(const Sketcher& sketcher) {
    if (!is_in_place_) put_in_place({});
    const auto last = std::move(growing_);
    if (!last) return;
    last->add_sketch(sketcher);
    last->close();
  }

 private:
  void put_in_place(const Dataset& batch) {
    write_whole_store(path_, {}, [&](sqlite::Database& database) {
      store::TableWriter tables(database);
      tables.append(waiting_);
      tables.append(batch);
    });
    is_in_place_ = true;
  }

  std::filesystem::path path_;
  bool is_in_place_;
  /// What came before the first results.
  Dataset waiting_;
  std::unique_ptr<store::GrowingFile> growing_;
};

StoreWriter::StoreWriter(const std::filesystem::path& path, Mode mode)
    : file_(std::make_unique<File>(path, mode)) {}

StoreWriter::~StoreWriter() = default;

void StoreWriter::append(const Dataset& batch) {
  file_->append(batch);
}

void StoreWriter::finish(const Sketcher& sketcher) {
  file_->finish(sketcher);
}

void check_can_save(const std::filesystem::path& path) {
  const PendingFile trial(path);
  const store::FileClaim claim(path);
}

void save_dataset(const Dataset& data, const std::filesystem::path& path, const std::stop_token& stop,
                  const Sketcher& sketcher) {
  write_whole_store(path, stop, [&](sqlite::Database& database) {
    store::TableWriter(database).append(data, stop);
    if (sketcher && store::is_worth_sketching(data.measurements.size(), data.dispatches.size()))
      store::write_sketch(database, sketcher(data, stop));
  });
}

}  // namespace ks
