#include "engine/store/sketch_table.h"

#include <bit>
#include <cstring>

#include "engine/store/dispatch_tables.h"
#include "engine/store/measurement_tables.h"
#include "engine/store/note_tables.h"
#include "engine/store/row_reader.h"

namespace ks::store {
namespace {

static_assert(sizeof(SavedGroup) == 48 && std::endian::native == std::endian::little);

std::string pack_groups(std::span<const SavedGroup> groups) {
  std::string bytes;
  bytes.reserve(groups.size_bytes());
  for (SavedGroup group : groups) {
    group.longest_name = static_cast<NameId>(index_of(group.longest_name) + 1);
    bytes.append(reinterpret_cast<const char*>(&group), sizeof group);
  }
  return bytes;
}

std::vector<SavedGroup> unpack_groups(std::string_view bytes) {
  std::vector<SavedGroup> groups;
  groups.reserve(bytes.size() / sizeof(SavedGroup));
  for (SavedGroup group; bytes.size() >= sizeof group; bytes.remove_prefix(sizeof group)) {
    std::memcpy(&group, bytes.data(), sizeof group);
    group.longest_name = static_cast<NameId>(index_of(group.longest_name) - 1);
    groups.push_back(group);
  }
  return groups;
}

}  // namespace

void write_sketch(sqlite::Database& database, std::span<const SavedTrack> tracks) {
  database.execute(
      "CREATE TABLE IF NOT EXISTS sketch (id INTEGER PRIMARY KEY, dispatch_count INTEGER NOT NULL, "
      "lane_id INTEGER NOT NULL, is_busy INTEGER NOT NULL, groups BLOB NOT NULL); DELETE FROM sketch");
  reset_checksum(database, tables::sketch);
  const std::size_t dispatch_count = count_dispatches(database);
  RowWriter rows(database);
  std::size_t id = 0;
  for (const SavedTrack& track : tracks) {
    rows.insert(tables::sketch, ++id, dispatch_count, index_of(track.lane) + 1, track.is_busy,
                sqlite::Blob{pack_groups(track.groups)});
  }
  rows.save_checksums();
}

std::optional<SavedSketch> read_sketch(const sqlite::Database& database) {
  const StoredFile file(database);
  if (!database.has_table("sketch") || count_measurements(database) != 0) return std::nullopt;
  SavedSketch sketch{.outline = {.devices = read_devices(file), .dispatches = read_names_and_lanes(file)},
                     .dispatch_count = count_dispatches(database)};
  std::size_t groups_left = most_sketched_groups;
  for (RowReader row(file, tables::sketch); row.next_numbered();) {
    if (static_cast<std::size_t>(row.integer()) != sketch.dispatch_count) return std::nullopt;
    const auto lane = static_cast<LaneId>(row.index(sketch.outline.dispatches.lanes.size(), "lane"));
    const bool is_busy = row.integer() != 0;
    const std::string_view bytes = row.text();
    if (bytes.size() / sizeof(SavedGroup) > groups_left) row.refuse("makes the sketch too large");
    sketch.tracks.push_back({lane, is_busy, unpack_groups(bytes)});
    groups_left -= sketch.tracks.back().groups.size();
  }
  if (sketch.tracks.empty()) return std::nullopt;
  return sketch;
}

}  // namespace ks::store
