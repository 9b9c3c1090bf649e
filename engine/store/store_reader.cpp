#include "engine/base/error.h"
#include "engine/store/build_tables.h"
#include "engine/store/dispatch_tables.h"
#include "engine/store/host_tables.h"
#include "engine/store/kernel_tables.h"
#include "engine/store/measurement_tables.h"
#include "engine/store/note_tables.h"
#include "engine/store/schema.h"
#include "engine/store/sketch_table.h"
#include "engine/store/stage_tables.h"
#include "engine/store/store.h"
#include "engine/store/track_tables.h"
#include "engine/store/version1.h"

namespace ks {
namespace {

Dataset read_tables(const store::StoredFile& file, const std::stop_token& stop,
                    const std::function<void(double)>& progress, const DispatchVisitor& visit) {
  Dataset data = store::read_notes(file);
  data.builds = store::read_builds(file);
  data.measurements = store::read_measurements(file);
  store::read_stages(file, data);
  data.dispatches = store::read_dispatches(file, data.measurements.size(), stop, progress, visit);
  store::read_kernels(file, data);
  data.tracks = store::read_tracks(file, stop);
  data.host = store::read_host_events(file, data.dispatches.size(), stop);
  if (file.version() == 1) {
    store::require_sound_pages(file);
    store::complete_version1(data);
  }
  if (file.has_checksum_turned_off()) {
    data.warnings.push_back({std::filesystem::path(file.database().name()).filename(),
                             {},
                             "its checksums are turned off, so it may have been edited or damaged"});
  }
  return data;
}

/// SQLite's words for a lost table or a broken schema do not say that the file is at fault.
template <class Read>
Dataset reporting_damage(const std::string& name, Read read) {
  try {
    return read();
  } catch (const sqlite::ContentError& error) {
    store::refuse_damaged(name, error.reason());
  }
}

}  // namespace

Dataset read_store(const sqlite::Database& database, const std::stop_token& stop,
                   const std::function<void(double)>& progress, const DispatchVisitor& visit) {
  Dataset data = reporting_damage(
      database.name(), [&] { return read_tables(store::StoredFile(database), stop, progress, visit); });
  if (progress) progress(1);
  return data;
}

Dataset read_store(const std::filesystem::path& path, const std::stop_token& stop,
                   const std::function<void(double)>& progress, const DispatchVisitor& visit) {
  return reporting_damage(
      path, [&] { return read_store(sqlite::Database::open_untrusted(path, stop), stop, progress, visit); });
}

std::optional<SavedSketch> find_sketch(const std::filesystem::path& path, const std::stop_token& stop) {
  try {
    return store::read_sketch(sqlite::Database::open_untrusted(path, stop));
  } catch (const Error&) {
    // Nothing is lost with a sketch, and reading the results reports whatever else is wrong.
    return std::nullopt;
  }
}

}  // namespace ks
