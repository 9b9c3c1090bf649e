#include "engine/store/note_tables.h"

#include "engine/store/row_reader.h"
#include "engine/store/unknown_values.h"

namespace ks::store {

void write_notes(sqlite::Database& database, const Dataset& batch) {
  if (!batch.format.empty()) {
    database.prepare("INSERT OR IGNORE INTO properties (name, value) VALUES ('format', ?)").run(batch.format);
  }
  if (!batch.run_request.empty()) {
    database.prepare("REPLACE INTO properties (name, value) VALUES ('run_request', ?)")
        .run(batch.run_request);
  }
  auto merge_device = database.prepare(
      "INSERT INTO devices (name, peak_bytes_per_s, copy_bytes_per_s, peak_flops_per_s) "
      "VALUES (?1, ?2, ?3, ?4) "
      "ON CONFLICT (name) DO UPDATE SET peak_bytes_per_s = ifnull(?2, peak_bytes_per_s), "
      "copy_bytes_per_s = ifnull(?3, copy_bytes_per_s), peak_flops_per_s = ifnull(?4, peak_flops_per_s)");
  for (const Device& device : batch.devices) {
    merge_device.run(device.name, if_finite(device.peak_bytes_per_s), if_finite(device.copy_bytes_per_s),
                     if_finite(device.peak_flops_per_s));
  }
  auto put_warning = database.prepare("INSERT INTO warnings (file, line, message) VALUES (?,?,?)");
  for (const Warning& warning : batch.warnings) {
    put_warning.run(unless_empty(warning.file), warning.line, warning.message);
  }
  auto put_fact = database.prepare("INSERT OR IGNORE INTO provenance (name, value) VALUES (?,?)");
  for (const Fact& fact : batch.provenance) put_fact.run(fact.name, fact.value);
}

std::vector<Device> read_devices(const sqlite::Database& database) {
  std::vector<Device> devices;
  RowReader row(database, "devices", "name, peak_bytes_per_s, copy_bytes_per_s, peak_flops_per_s");
  while (row.next()) {
    devices.push_back(
        {std::string(row.text()), row.optional_real(), row.optional_real(), row.optional_real()});
  }
  return devices;
}

Dataset read_notes(const sqlite::Database& database) {
  Dataset data;
  for (RowReader row(database, "properties", "name, value", "name"); row.next();) {
    const std::string_view name = row.text();
    if (name == "format") data.format = row.text();
    if (name == "run_request") data.run_request = row.text();
  }
  data.devices = read_devices(database);
  for (RowReader row(database, "warnings", "file, line, message"); row.next();) {
    data.warnings.push_back({std::string(row.text()), row.optional_integer(), std::string(row.text())});
  }
  for (RowReader row(database, "provenance", "name, value"); row.next();) {
    data.provenance.push_back({std::string(row.text()), std::string(row.text())});
  }
  return data;
}

}  // namespace ks::store
