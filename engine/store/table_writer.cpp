#include "engine/store/table_writer.h"

#include <fmt/format.h>

#include "engine/base/error.h"
#include "engine/store/kernel_tables.h"
#include "engine/store/measurement_tables.h"
#include "engine/store/stage_tables.h"
#include "engine/store/track_tables.h"

namespace ks::store {

void TableWriter::append(const Dataset& batch, const std::stop_token& stop) {
  const std::size_t count = rows_.next_id(tables::results) - 1;
  for (const auto& replacement : batch.replacements) {
    if (index_of(replacement.second) < count) continue;
    throw Error(ErrorKind::failed, fmt::format("cannot write {}: it has no measurement {} to replace",
                                               rows_.database().name(), index_of(replacement.second) + 1));
  }
  const auto ids = assign_ids(batch, count);
  const BuildLabel ref_before = notes_.stored().ref_build();
  notes_.write(rows_, batch);
  if (notes_.stored().ref_build() != ref_before) rewrite_sides(rows_, notes_.stored());
  for (const Build& build : batch.builds) builds_.write(rows_, build);
  write_stages(rows_, batch);
  write_measurements(rows_, batch.measurements, ids, notes_.stored());
  write_kernels(rows_, batch, ids);
  for (const MetricTrack& track : batch.tracks) write_track(rows_, track, stop);
  host_.append(rows_, batch, dispatches_.count(), stop);
  dispatches_.append(rows_, batch.dispatches, ids, stop);
  rows_.save_checksums();
}

}  // namespace ks::store
