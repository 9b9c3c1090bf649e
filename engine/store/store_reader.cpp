#include "engine/store/dispatch_tables.h"
#include "engine/store/measurement_tables.h"
#include "engine/store/row_reader.h"
#include "engine/store/schema.h"
#include "engine/store/store.h"

namespace ks {
namespace {

void read_stored_notes(const sqlite::Database& database, Dataset& data) {
  for (store::RowReader row(database, "properties", "name, value", "name"); row.next();) {
    const std::string_view name = row.text();
    if (name == "format") data.format = row.text();
    if (name == "run_request") data.run_request = row.text();
  }
  for (store::RowReader row(database, "devices",
                            "name, peak_bytes_per_s, copy_bytes_per_s, peak_flops_per_s");
       row.next();) {
    data.devices.push_back(
        {std::string(row.text()), row.optional_real(), row.optional_real(), row.optional_real()});
  }
  for (store::RowReader row(database, "warnings", "file, line, message"); row.next();) {
    data.warnings.push_back({std::string(row.text()), row.optional_integer(), std::string(row.text())});
  }
  for (store::RowReader row(database, "provenance", "name, value"); row.next();) {
    data.provenance.push_back({std::string(row.text()), std::string(row.text())});
  }
}

}  // namespace

Dataset read_store(const sqlite::Database& database, const std::stop_token& stop,
                   const std::function<void(double)>& progress, const DispatchVisitor& visit) {
  store::require_known_format(database.name(), database.integer("PRAGMA application_id"),
                              database.integer("PRAGMA user_version"));
  Dataset data;
  read_stored_notes(database, data);
  data.measurements = store::read_measurements(database);
  data.dispatches = store::read_dispatches(database, data.measurements.size(), stop, progress, visit);
  if (progress) progress(1);
  return data;
}

Dataset read_store(const std::filesystem::path& path, const std::stop_token& stop,
                   const std::function<void(double)>& progress, const DispatchVisitor& visit) {
  return read_store(sqlite::Database::open_untrusted(path, stop), stop, progress, visit);
}

}  // namespace ks
