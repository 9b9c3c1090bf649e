#include "engine/store/sketch_table.h"

#include <bit>
#include <cstring>

#include "engine/store/dispatch_tables.h"
#include "engine/store/measurement_tables.h"
#include "engine/store/note_tables.h"
#include "engine/store/row_reader.h"

namespace ks::store {
namespace {

struct StoredGroup {
  Nanoseconds begin;
  Nanoseconds end;
  Nanoseconds busy;
  float longest;
  float widest_gap;
  float highest_latency;
  float bytes;
  float busy_with_bytes;
  std::uint32_t name_id;
};
static_assert(sizeof(StoredGroup) == 48 && std::endian::native == std::endian::little);

std::string pack_groups(std::span<const TrackSummary> groups) {
  std::string bytes;
  bytes.reserve(groups.size() * sizeof(StoredGroup));
  for (const TrackSummary& group : groups) {
    const StoredGroup stored{group.begin,
                             group.end,
                             group.busy,
                             group.longest,
                             group.widest_gap,
                             group.highest_latency,
                             group.bytes,
                             group.busy_with_bytes,
                             static_cast<std::uint32_t>(group.longest_name) + 1};
    bytes.append(reinterpret_cast<const char*>(&stored), sizeof stored);
  }
  return bytes;
}

std::vector<TrackSummary> unpack_groups(std::string_view bytes) {
  std::vector<TrackSummary> groups;
  groups.reserve(bytes.size() / sizeof(StoredGroup));
  for (StoredGroup stored{}; bytes.size() >= sizeof stored; bytes.remove_prefix(sizeof stored)) {
    std::memcpy(&stored, bytes.data(), sizeof stored);
    groups.push_back({stored.begin, stored.end, stored.busy, stored.longest, stored.widest_gap,
                      stored.highest_latency, stored.bytes, stored.busy_with_bytes, 0,
                      static_cast<NameId>(stored.name_id - 1)});
  }
  return groups;
}

}  // namespace

void write_sketch(sqlite::Database& database, const Dataset& data, const std::stop_token& stop) {
  const std::vector<TrackSketch> tracks = sketch_tracks(data, stop);
  database.execute(
      "CREATE TABLE IF NOT EXISTS sketch (id INTEGER PRIMARY KEY, dispatch_count INTEGER NOT NULL, "
      "lane_id INTEGER NOT NULL, is_busy INTEGER NOT NULL, groups BLOB NOT NULL); DELETE FROM sketch");
  auto insert =
      database.prepare("INSERT INTO sketch (dispatch_count, lane_id, is_busy, groups) VALUES (?,?,?,?)");
  for (const TrackSketch& track : tracks) {
    insert.run(data.dispatches.size(), index_of(track.lane) + 1, track.role == TrackRole::busy,
               sqlite::Blob{pack_groups(track.groups)});
  }
}

std::optional<TimelineSketch> read_sketch(const sqlite::Database& database) {
  if (!database.has_table("sketch") || count_measurements(database) != 0) return std::nullopt;
  const std::size_t dispatch_count = count_dispatches(database);
  Dataset outline{.devices = read_devices(database), .dispatches = read_names_and_lanes(database)};
  std::vector<TrackSketch> tracks;
  std::size_t groups_left = most_sketched_groups;
  for (RowReader row(database, "sketch", "dispatch_count, lane_id, is_busy, groups"); row.next();) {
    if (static_cast<std::size_t>(row.integer()) != dispatch_count) return std::nullopt;
    const auto lane = static_cast<LaneId>(row.optional_uint32().value_or(0) - 1);
    const TrackRole role = row.integer() != 0 ? TrackRole::busy : TrackRole::dispatches;
    const std::string_view bytes = row.text();
    if (bytes.size() / sizeof(StoredGroup) > groups_left) row.refuse("makes the sketch too large");
    tracks.push_back({lane, role, unpack_groups(bytes)});
    if (!is_drawable(tracks.back(), outline.dispatches)) row.refuse("cannot be right");
    groups_left -= tracks.back().groups.size();
  }
  if (tracks.empty()) return std::nullopt;
  return TimelineSketch(std::move(outline), tracks, dispatch_count);
}

}  // namespace ks::store
