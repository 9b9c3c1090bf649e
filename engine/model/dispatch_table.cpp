#include "engine/model/dispatch_table.h"

#include "engine/base/pages.h"

namespace ks {
namespace {

/// The ids in `into` of the values of `from`.
template <class Values>
auto intern_all(const Values& from, Values& into) {
  std::vector<decltype(into.intern(from.values().front()))> ids;
  ids.reserve(from.size());
  for (const auto& value : from.values()) ids.push_back(into.intern(value));
  return ids;
}

}  // namespace

void DispatchTable::append_rows(std::vector<Dispatch> rows) {
  if (open_block_.empty() && rows.size() == block_size) {
    full_blocks_.push_back(std::make_shared<const Block>(std::move(rows)));
    return;
  }
  for (const Dispatch& row : rows) push_back(row);
}

void DispatchTable::append(const DispatchTable& other, std::span<const MeasurementId> measurements) {
  const auto name_ids = intern_all(other.names, names);
  const auto lane_ids = intern_all(other.lanes, lanes);
  const auto launch_ids = intern_all(other.launches, launches);
  other.for_each([&](Dispatch row) {
    row.name = name_ids[index_of(row.name)];
    row.lane = lane_ids[index_of(row.lane)];
    if (row.launch != LaunchId::none) row.launch = launch_ids[index_of(row.launch)];
    if (row.measurement != MeasurementId::none) row.measurement = measurements[index_of(row.measurement)];
    push_back(row);
  });
}

void DispatchTable::seal_open_block() {
  full_blocks_.push_back(std::make_shared<const Block>(std::exchange(open_block_, {})));
  open_block_.reserve(block_size);
  map_pages_ahead(storage_of(open_block_));
}

}  // namespace ks
