#include "engine/store/table_writer.h"

#include <fmt/format.h>

#include "engine/base/error.h"
#include "engine/store/measurement_tables.h"
#include "engine/store/note_tables.h"

namespace ks::store {

void TableWriter::append(const Dataset& batch, const std::stop_token& stop) {
  const std::size_t count = count_measurements(database_);
  for (const auto& replacement : batch.replacements) {
    if (index_of(replacement.second) < count) continue;
    throw Error(ErrorKind::failed, fmt::format("cannot write {}: it has no measurement {} to replace",
                                               database_.name(), index_of(replacement.second) + 1));
  }
  const auto ids = assign_ids(batch, count);
  write_notes(database_, batch);
  write_measurements(database_, batch.measurements, ids);
  dispatches_.append(batch.dispatches, ids, stop);
}

}  // namespace ks::store
