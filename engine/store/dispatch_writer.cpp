#include <fmt/format.h>

#include "engine/base/error.h"
#include "engine/store/dispatch_block.h"
#include "engine/store/dispatch_tables.h"
#include "engine/store/unknown_values.h"

namespace ks::store {
namespace {

/// The ids in `known` of a batch's values. Calls `write(file id, value)` for each that is new.
template <class Values, class Write>
auto intern_and_write(const Values& batch, Values& known, Write write) {
  std::vector<decltype(known.intern(batch.values().front()))> ids;
  ids.reserve(batch.size());
  for (const auto& value : batch.values()) {
    const std::size_t count = known.size();
    ids.push_back(known.intern(value));
    if (known.size() > count) write(known.size(), value);
  }
  return ids;
}

void write_launch(sqlite::Statement& insert, std::size_t id, const Launch& launch) {
  insert.run(id, unless_zero(launch.grid[0]), unless_zero(launch.grid[1]), unless_zero(launch.grid[2]),
             unless_zero(launch.block[0]), unless_zero(launch.block[1]), unless_zero(launch.block[2]),
             launch.registers, launch.shared_bytes, unless_zero(launch.bytes_moved));
}

}  // namespace

DispatchWriter::DispatchWriter(sqlite::Database& database)
    : database_(database),
      known_(read_dispatch_details(database)),
      next_id_(count_dispatches(database) + 1) {}

void DispatchWriter::append(const DispatchTable& batch, std::span<const MeasurementId> measurements,
                            const std::stop_token& stop) {
  auto put_name = database_.prepare("INSERT INTO names (id, name) VALUES (?,?)");
  auto put_lane = database_.prepare("INSERT INTO lanes (id, device, queue, activity) VALUES (?,?,?,?)");
  auto put_launch = database_.prepare(
      "INSERT INTO launches (id, grid_x, grid_y, grid_z, block_x, block_y, block_z, registers, shared_bytes, "
      "bytes_moved) VALUES (?,?,?,?,?,?,?,?,?,?)");
  const auto names = intern_and_write(
      batch.names, known_.names, [&](std::size_t id, const std::string& name) { put_name.run(id, name); });
  const auto lanes = intern_and_write(batch.lanes, known_.lanes, [&](std::size_t id, const Lane& lane) {
    put_lane.run(id, lane.device, lane.queue, to_string(lane.activity));
  });
  const auto launches =
      intern_and_write(batch.launches, known_.launches,
                       [&](std::size_t id, const Launch& launch) { write_launch(put_launch, id, launch); });

  std::vector<Dispatch> rows;
  for (std::size_t i = 0; i < batch.block_count(); ++i) {
    if (stop.stop_requested()) throw Cancelled();
    rows.assign(batch.block(i).begin(), batch.block(i).end());
    for (Dispatch& row : rows) {
      if (!has_possible_times(row)) {
        throw Error(ErrorKind::bad_input,
                    fmt::format("cannot write {}: {} has impossible times (begin {} ns, end {} ns)",
                                database_.name(), batch.names[row.name], row.begin, row.end));
      }
      row.name = names[index_of(row.name)];
      row.lane = lanes[index_of(row.lane)];
      if (row.launch != LaunchId::none) row.launch = launches[index_of(row.launch)];
      if (row.measurement != MeasurementId::none) row.measurement = measurements[index_of(row.measurement)];
    }
    if (!rows.empty()) write_block(rows);
  }
}

void DispatchWriter::write_block(std::span<const Dispatch> rows) {
  const DispatchBlock block = pack_dispatches(rows);
  const auto& widths = block.layout.widths;
  database_
      .prepare(
          "INSERT INTO dispatch_blocks (first_id, origin_ns, begin_width, duration_width, queued_width, "
          "name_width, lane_width, launch_width, measurement_width, records) VALUES (?,?,?,?,?,?,?,?,?,?)")
      .run(next_id_, block.layout.origin, widths[0], widths[1], widths[2], widths[3], widths[4], widths[5],
           widths[6], block.records);
  next_id_ += rows.size();
}

}  // namespace ks::store
