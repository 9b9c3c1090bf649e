#include <fmt/format.h>

#include "engine/base/error.h"
#include "engine/store/dispatch_block.h"
#include "engine/store/dispatch_tables.h"
#include "engine/store/interned_rows.h"
#include "engine/store/unknown_values.h"

namespace ks::store {
namespace {

void write_launch(RowWriter& writer, std::size_t id, const Launch& launch) {
  writer.insert(tables::launches, id, unless_zero(launch.grid[0]), unless_zero(launch.grid[1]),
                unless_zero(launch.grid[2]), unless_zero(launch.block[0]), unless_zero(launch.block[1]),
                unless_zero(launch.block[2]), launch.registers, launch.shared_bytes,
                unless_zero(launch.bytes_moved));
}

}  // namespace

DispatchWriter::DispatchWriter(const StoredFile& file)
    : known_(read_dispatch_details(file)), next_id_(count_dispatches(file.database()) + 1) {}

void DispatchWriter::append(RowWriter& writer, const DispatchTable& batch,
                            std::span<const MeasurementId> measurements, const std::stop_token& stop) {
  const auto names = intern_and_write(
      batch.names, known_.names,
      [&](std::size_t id, const std::string& name) { writer.insert(tables::names, id, name); });
  const auto lanes = intern_and_write(batch.lanes, known_.lanes, [&](std::size_t id, const Lane& lane) {
    writer.insert(tables::lanes, id, to_string(lane.activity), lane.device, lane.queue);
  });
  const auto launches =
      intern_and_write(batch.launches, known_.launches,
                       [&](std::size_t id, const Launch& launch) { write_launch(writer, id, launch); });

  std::vector<Dispatch> rows;
  for (std::size_t i = 0; i < batch.block_count(); ++i) {
    if (stop.stop_requested()) throw Cancelled();
    rows.assign(batch.block(i).begin(), batch.block(i).end());
    for (Dispatch& row : rows) {
      if (!has_possible_times(row)) {
        throw Error(ErrorKind::bad_input,
                    fmt::format("cannot write {}: {} has impossible times (begin {} ns, end {} ns)",
                                writer.database().name(), batch.names[row.name], row.begin, row.end));
      }
      row.name = names[index_of(row.name)];
      row.lane = lanes[index_of(row.lane)];
      if (row.launch != LaunchId::none) row.launch = launches[index_of(row.launch)];
      if (row.measurement != MeasurementId::none) row.measurement = measurements[index_of(row.measurement)];
    }
    if (!rows.empty()) write_block(writer, rows);
  }
}

void DispatchWriter::write_block(RowWriter& writer, std::span<const Dispatch> rows) {
  const DispatchBlock block = pack_dispatches(rows);
  const auto& widths = block.layout.widths;
  writer.insert(tables::dispatch_blocks, next_id_, block.layout.origin, widths[0], widths[1], widths[2],
                widths[3], widths[4], widths[5], widths[6], block.records);
  next_id_ += rows.size();
}

}  // namespace ks::store
