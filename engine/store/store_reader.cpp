#include "engine/base/error.h"
#include "engine/store/dispatch_tables.h"
#include "engine/store/measurement_tables.h"
#include "engine/store/note_tables.h"
#include "engine/store/schema.h"
#include "engine/store/sketch_table.h"
#include "engine/store/store.h"

namespace ks {
namespace {

void require_known_store(const sqlite::Database& database) {
  store::require_known_format(database.name(), database.integer("PRAGMA application_id"),
                              database.integer("PRAGMA user_version"));
}

}  // namespace

Dataset read_store(const sqlite::Database& database, const std::stop_token& stop,
                   const std::function<void(double)>& progress, const DispatchVisitor& visit) {
  require_known_store(database);
  Dataset data = store::read_notes(database);
  data.measurements = store::read_measurements(database);
  data.dispatches = store::read_dispatches(database, data.measurements.size(), stop, progress, visit);
  if (progress) progress(1);
  return data;
}

Dataset read_store(const std::filesystem::path& path, const std::stop_token& stop,
                   const std::function<void(double)>& progress, const DispatchVisitor& visit) {
  return read_store(sqlite::Database::open_untrusted(path, stop), stop, progress, visit);
}

std::shared_ptr<const TimelineSketch> find_sketch(const std::filesystem::path& path,
                                                  const std::stop_token& stop) {
  try {
    const auto database = sqlite::Database::open_untrusted(path, stop);
    require_known_store(database);
    auto sketch = store::read_sketch(database);
    return sketch ? std::make_shared<const TimelineSketch>(std::move(*sketch)) : nullptr;
  } catch (const Error&) {
    // Nothing is lost with a sketch, and reading the results reports whatever else is wrong.
    return nullptr;
  }
}

}  // namespace ks
