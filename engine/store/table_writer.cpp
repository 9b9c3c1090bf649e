#include "engine/store/table_writer.h"

#include <fmt/format.h>

#include "engine/base/error.h"
#include "engine/store/measurement_tables.h"

namespace ks::store {

void TableWriter::append(const Dataset& batch, const std::stop_token& stop) {
  const auto count = static_cast<std::size_t>(database_.integer("SELECT max(id) FROM results"));
  for (const auto& replacement : batch.replacements) {
    if (index_of(replacement.second) < count) continue;
    throw Error(ErrorKind::failed, fmt::format("cannot write {}: it has no measurement {} to replace",
                                               database_.name(), index_of(replacement.second) + 1));
  }
  const auto ids = assign_ids(batch, count);
  append_notes(batch);
  write_measurements(database_, batch.measurements, ids);
  dispatches_.append(batch.dispatches, ids, stop);
}

void TableWriter::append_notes(const Dataset& batch) {
  if (!batch.format.empty()) {
    database_.prepare("INSERT OR IGNORE INTO properties (name, value) VALUES ('format', ?)")
        .run(batch.format);
  }
  if (!batch.run_request.empty()) {
    database_.prepare("REPLACE INTO properties (name, value) VALUES ('run_request', ?)")
        .run(batch.run_request);
  }
  auto merge_device = database_.prepare(
      "INSERT INTO devices (name, peak_bytes_per_s, copy_bytes_per_s, peak_flops_per_s) VALUES (?1, ?2, ?3, "
      "?4) "
      "ON CONFLICT (name) DO UPDATE SET peak_bytes_per_s = ifnull(?2, peak_bytes_per_s), "
      "copy_bytes_per_s = ifnull(?3, copy_bytes_per_s), peak_flops_per_s = ifnull(?4, peak_flops_per_s)");
  for (const Device& device : batch.devices) {
    merge_device.run(device.name, if_finite(device.peak_bytes_per_s), if_finite(device.copy_bytes_per_s),
                     if_finite(device.peak_flops_per_s));
  }
  auto put_warning = database_.prepare("INSERT INTO warnings (file, line, message) VALUES (?,?,?)");
  for (const Warning& warning : batch.warnings) {
    put_warning.run(unless_empty(warning.file), warning.line, warning.message);
  }
  auto put_fact = database_.prepare("INSERT OR IGNORE INTO provenance (name, value) VALUES (?,?)");
  for (const Fact& fact : batch.provenance) put_fact.run(fact.name, fact.value);
}

}  // namespace ks::store
