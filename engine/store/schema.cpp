#include "engine/store/schema.h"

#include <fmt/format.h>

#include <utility>

#include "engine/base/error.h"
#include "engine/sqlite/header.h"
#include "engine/store/checksum.h"

namespace ks::store {
namespace {

// A new file is made as an old one is migrated, so that the two cannot differ.
constexpr std::string_view version1_tables_sql = R"sql(
CREATE TABLE properties (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE provenance (id INTEGER PRIMARY KEY, name TEXT NOT NULL, value TEXT NOT NULL, UNIQUE (name, value));
CREATE TABLE warnings (id INTEGER PRIMARY KEY, file TEXT, line INTEGER, message TEXT NOT NULL);
CREATE TABLE devices (
  id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE,
  peak_bytes_per_s REAL, copy_bytes_per_s REAL, peak_flops_per_s REAL);
CREATE TABLE results (
  id INTEGER PRIMARY KEY, benchmark TEXT NOT NULL, device TEXT, backend TEXT, side TEXT,
  outcome TEXT NOT NULL, note TEXT, verified INTEGER, time_s REAL, noise REAL, sample_count INTEGER,
  items_per_s REAL, bytes_per_s REAL, flops_per_s REAL, bw_util REAL, reported TEXT, code_digest TEXT,
  samples_s TEXT, rounds_s TEXT);
CREATE TABLE axes (
  measurement_id INTEGER NOT NULL REFERENCES results, position INTEGER NOT NULL,
  name TEXT NOT NULL, value TEXT NOT NULL,
  PRIMARY KEY (measurement_id, position)) WITHOUT ROWID;
CREATE TABLE names (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE lanes (id INTEGER PRIMARY KEY, device TEXT NOT NULL, queue TEXT NOT NULL, activity TEXT NOT NULL);
CREATE TABLE launches (
  id INTEGER PRIMARY KEY, grid_x INTEGER, grid_y INTEGER, grid_z INTEGER,
  block_x INTEGER, block_y INTEGER, block_z INTEGER,
  registers INTEGER, shared_bytes INTEGER, bytes_moved INTEGER);
CREATE TABLE dispatch_blocks (
  first_id INTEGER PRIMARY KEY, origin_ns INTEGER NOT NULL,
  -- The digits that each field of a record takes, in the order of the fields.
  begin_width INTEGER NOT NULL, duration_width INTEGER NOT NULL, queued_width INTEGER NOT NULL,
  name_width INTEGER NOT NULL, lane_width INTEGER NOT NULL, launch_width INTEGER NOT NULL,
  measurement_width INTEGER NOT NULL,
  records TEXT NOT NULL);
)sql";

// These use nothing that the plain sqlite3 shell and Python's module lack.
constexpr std::string_view version1_views_sql = R"sql(
CREATE VIEW samples AS
SELECT results.id AS measurement_id, item.key AS position, item.value * 1.0 AS time_s
FROM results, json_each(samples_s) AS item;

CREATE VIEW rounds AS
SELECT results.id AS measurement_id, item.key AS position, item.value * 1.0 AS time_s
FROM results, json_each(rounds_s) AS item;

CREATE VIEW dispatch_records AS
SELECT first_id + item.key AS id,
  origin_ns + substr(item.value, 1, begin_width) AS begin_ns,
  0 + substr(item.value, 1 + begin_width, duration_width) AS duration_ns,
  origin_ns + nullif(0 + substr(item.value, 1 + begin_width + duration_width, queued_width), 0) AS queued_ns,
  0 + substr(item.value, -(name_width + lane_width + launch_width + measurement_width), name_width) AS name_id,
  0 + substr(item.value, -(lane_width + launch_width + measurement_width), lane_width) AS lane_id,
  nullif(0 + substr(item.value, -(launch_width + measurement_width), launch_width), 0) AS launch_id,
  nullif(0 + substr(item.value, -measurement_width, measurement_width), 0) AS measurement_id
FROM dispatch_blocks, json_each('["' || replace(rtrim(records), ' ', '","') || '"]') AS item;

CREATE VIEW dispatches AS
SELECT dispatch_records.id AS id, name, activity, device, queue,
  queued_ns, begin_ns, begin_ns + duration_ns AS end_ns, duration_ns,
  grid_x, grid_y, grid_z, block_x, block_y, block_z, registers, shared_bytes, bytes_moved, measurement_id
FROM dispatch_records
  LEFT JOIN names ON names.id = name_id
  LEFT JOIN lanes ON lanes.id = lane_id
  LEFT JOIN launches ON launches.id = launch_id;
)sql";

constexpr std::string_view version2_tables_sql = R"sql(
CREATE TABLE checksums (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
ALTER TABLE warnings ADD COLUMN loss TEXT NOT NULL DEFAULT 'none';
ALTER TABLE results ADD COLUMN build TEXT;
ALTER TABLE results ADD COLUMN kind TEXT NOT NULL DEFAULT 'benchmark';
ALTER TABLE results ADD COLUMN stand_in TEXT;
ALTER TABLE results ADD COLUMN is_unchanged INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN stage INTEGER NOT NULL DEFAULT 1;
CREATE TABLE stages (
  id INTEGER PRIMARY KEY, kind TEXT NOT NULL, is_finished INTEGER NOT NULL, failure TEXT,
  repeats INTEGER REFERENCES stages);
CREATE TABLE stage_builds (
  stage INTEGER NOT NULL REFERENCES stages, position INTEGER NOT NULL, build TEXT NOT NULL,
  PRIMARY KEY (stage, position)) WITHOUT ROWID;
CREATE TABLE bisection (
  id INTEGER PRIMARY KEY, candidates TEXT NOT NULL, change REAL, is_conclusive INTEGER NOT NULL,
  findings TEXT NOT NULL);
CREATE TABLE result_metrics (
  measurement_id INTEGER NOT NULL REFERENCES results,
  name TEXT NOT NULL, unit TEXT NOT NULL, source TEXT NOT NULL, value REAL NOT NULL,
  PRIMARY KEY (measurement_id, name, unit, source)) WITHOUT ROWID;
CREATE TABLE builds (
  id INTEGER PRIMARY KEY, label TEXT NOT NULL, name TEXT, source TEXT, named_code TEXT NOT NULL,
  sealed_at_ns INTEGER, position INTEGER, title TEXT, diff TEXT);
CREATE TABLE build_items (
  build TEXT NOT NULL, kind TEXT NOT NULL, position INTEGER NOT NULL, value TEXT NOT NULL,
  PRIMARY KEY (build, kind, position)) WITHOUT ROWID;
CREATE TABLE build_inputs (
  build TEXT NOT NULL, input TEXT NOT NULL, digest TEXT NOT NULL, PRIMARY KEY (build, input)) WITHOUT ROWID;
CREATE TABLE checkouts (
  build TEXT NOT NULL, position INTEGER NOT NULL, repository TEXT NOT NULL, commit_id TEXT NOT NULL,
  is_edited INTEGER NOT NULL, PRIMARY KEY (build, position)) WITHOUT ROWID;
CREATE TABLE patches (
  build TEXT NOT NULL, checkout INTEGER NOT NULL, path TEXT NOT NULL, patch TEXT NOT NULL,
  PRIMARY KEY (build, checkout, path)) WITHOUT ROWID;
CREATE TABLE saved_views (name TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE view_settings (
  view TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (view, name)) WITHOUT ROWID;
CREATE TABLE texts (id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE, text TEXT NOT NULL);
CREATE TABLE kernel_code (
  id INTEGER PRIMARY KEY, build TEXT NOT NULL, kernel TEXT NOT NULL, architecture TEXT NOT NULL, digest TEXT,
  assembly_id INTEGER REFERENCES texts, UNIQUE (build, kernel, architecture));
CREATE TABLE code_metrics (
  code_id INTEGER NOT NULL REFERENCES kernel_code,
  name TEXT NOT NULL, unit TEXT NOT NULL, source TEXT NOT NULL, value REAL NOT NULL,
  PRIMARY KEY (code_id, name, unit, source)) WITHOUT ROWID;
CREATE TABLE kernel_metrics (
  measurement_id INTEGER NOT NULL REFERENCES results, kernel TEXT NOT NULL,
  name TEXT NOT NULL, unit TEXT NOT NULL, source TEXT NOT NULL, value REAL NOT NULL,
  PRIMARY KEY (measurement_id, kernel, name, unit, source)) WITHOUT ROWID;
CREATE TABLE tracks (
  id INTEGER PRIMARY KEY, device TEXT NOT NULL, name TEXT NOT NULL, unit TEXT NOT NULL, source TEXT NOT NULL);
CREATE TABLE track_blocks (
  id INTEGER PRIMARY KEY, track_id INTEGER NOT NULL REFERENCES tracks, origin_ns INTEGER NOT NULL,
  points TEXT NOT NULL);
CREATE TABLE host_names (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE host_lanes (
  id INTEGER PRIMARY KEY, process TEXT NOT NULL, thread TEXT NOT NULL, activity TEXT NOT NULL);
CREATE TABLE host_blocks (first_id INTEGER PRIMARY KEY, origin_ns INTEGER NOT NULL, events TEXT NOT NULL);
CREATE TABLE link_blocks (id INTEGER PRIMARY KEY, links TEXT NOT NULL);
)sql";

constexpr std::string_view version2_views_sql = R"sql(
DROP VIEW IF EXISTS measurements;
CREATE VIEW measurements AS
SELECT id, benchmark, device, backend, side,
  (SELECT json_group_object(name, value) FROM axes WHERE measurement_id = results.id) AS axes,
  outcome, note, verified, time_s, noise, sample_count,
  items_per_s, bytes_per_s, flops_per_s, bw_util, reported, code_digest,
  build, kind, stand_in, is_unchanged, stage
FROM results;

CREATE VIEW metrics AS
SELECT measurement_id, name, unit, source, value FROM result_metrics
UNION ALL SELECT id, 'items', 'items/s', 'declared', items_per_s FROM results WHERE items_per_s NOT NULL
UNION ALL SELECT id, 'bandwidth', 'B/s', 'declared', bytes_per_s FROM results WHERE bytes_per_s NOT NULL
UNION ALL SELECT id, 'flops', 'FLOP/s', 'declared', flops_per_s FROM results WHERE flops_per_s NOT NULL
UNION ALL SELECT id, 'utilization', 'fraction', 'declared', bw_util FROM results WHERE bw_util NOT NULL;

CREATE VIEW track_points AS
SELECT device, name, unit, source,
  origin_ns + json_extract(item.value, '$[0]') AS time_ns, json_extract(item.value, '$[1]') * 1.0 AS value
FROM track_blocks JOIN tracks ON tracks.id = track_id, json_each(points) AS item;

CREATE VIEW host_events AS
SELECT event.id AS id, name, activity, process, thread,
  begin_ns, begin_ns + duration_ns AS end_ns, duration_ns, operator_id
FROM (
  SELECT first_id + item.key AS id,
    origin_ns + json_extract(item.value, '$[0]') AS begin_ns, json_extract(item.value, '$[1]') AS duration_ns,
    json_extract(item.value, '$[2]') AS name_id, json_extract(item.value, '$[3]') AS lane_id,
    nullif(json_extract(item.value, '$[4]'), 0) AS operator_id
  FROM host_blocks, json_each(events) AS item) AS event
  LEFT JOIN host_names ON host_names.id = name_id
  LEFT JOIN host_lanes ON host_lanes.id = lane_id;

CREATE VIEW launch_links AS
SELECT json_extract(item.value, '$[0]') AS call_id, json_extract(item.value, '$[1]') AS dispatch_id
FROM link_blocks, json_each(links) AS item;
)sql";

}  // namespace

void create_schema(sqlite::Database& database) {
  database.execute(fmt::format("PRAGMA application_id = {}; {}{}{}", application_id, version1_tables_sql,
                               version1_views_sql, version2_additions_sql()));
  for (const Table* table : tables::all) reset_checksum(database, *table);
}

std::string version2_additions_sql() {
  return fmt::format(
      "PRAGMA user_version = 2; REPLACE INTO properties (name, value) VALUES ('format_version', '2'); {}{}",
      version2_tables_sql, version2_views_sql);
}

bool has_store_tables(const sqlite::Database& database) {
  return database.has_table("dispatch_blocks") && database.has_table("properties");
}

bool has_damaged_magic(std::string_view head) {
  if (head.size() < sqlite::Header::size) return false;
  std::string mended(head.substr(0, sqlite::Header::size));
  int wrong = 0;
  for (std::size_t i = 0; i < sqlite::magic.size(); ++i)
    wrong += std::exchange(mended[i], sqlite::magic[i]) != sqlite::magic[i] ? 1 : 0;
  const auto header = sqlite::parse_header(mended);
  return wrong == 1 && header && header->application_id == application_id;
}

void require_known_format(const std::string& name, std::int64_t application, std::int64_t version) {
  if (application != application_id) {
    throw Error(
        ErrorKind::bad_input,
        fmt::format("{}: this is another program's database, not a .kscope file; it was left untouched",
                    name));
  }
  if (version > format_version) {
    throw Error(
        ErrorKind::bad_input,
        fmt::format("{}: a newer KernelScope wrote this file, in format version {}, and this one knows "
                    "up to version {}; it was left untouched",
                    name, version, format_version));
  }
  if (version < 1) refuse_damaged(name, "it has no format version");
}

void refuse_damaged(const std::string& name, const std::string& what) {
  throw Error(ErrorKind::bad_input, fmt::format("{}: the file is damaged: {}", name, what));
}

}  // namespace ks::store
