// The tables of a .kscope file, with the columns that are read, written and covered by checksums.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace ks::store {

struct Table {
  std::string_view name;
  std::string_view columns;
  std::string_view order = "id";
  /// The first format version that has the table.
  std::int64_t since = 1;
  /// What version 2 added to a table of version 1.
  std::string_view added_columns;

  std::string all_columns() const {
    return added_columns.empty() ? std::string(columns) : std::string(columns).append(", ") += added_columns;
  }
};

namespace tables {

inline constexpr Table properties{"properties", "name, value", "name"};
inline constexpr Table provenance{"provenance", "id, name, value"};
inline constexpr Table warnings{
    .name = "warnings", .columns = "id, file, line, message", .added_columns = "loss"};
inline constexpr Table devices{"devices", "id, name, peak_bytes_per_s, copy_bytes_per_s, peak_flops_per_s"};
inline constexpr Table saved_views{"saved_views", "name", "name", 2};
inline constexpr Table view_settings{"view_settings", "view, name, value", "view, name", 2};

inline constexpr Table results{
    .name = "results",
    .columns =
        "id, benchmark, device, backend, side, outcome, note, verified, time_s, noise, sample_count, "
        "items_per_s, bytes_per_s, flops_per_s, bw_util, reported, code_digest, samples_s, rounds_s",
    .added_columns = "build, kind, stand_in, is_unchanged, stage"};
inline constexpr Table axes{"axes", "measurement_id, position, name, value", "measurement_id, position"};
inline constexpr Table result_metrics{"result_metrics", "measurement_id, name, unit, source, value",
                                      "measurement_id", 2};

inline constexpr Table builds{
    "builds", "id, label, name, source, named_code, sealed_at_ns, position, title, diff", "id", 2};
inline constexpr Table build_items{"build_items", "build, kind, position, value", "build, kind, position", 2};
inline constexpr Table build_inputs{"build_inputs", "build, input, digest", "build, input", 2};
inline constexpr Table checkouts{"checkouts", "build, position, repository, commit_id, is_edited",
                                 "build, position", 2};
inline constexpr Table patches{"patches", "build, checkout, path, patch", "build, checkout, path", 2};

inline constexpr Table stages{"stages", "id, kind, is_finished, failure, repeats", "id", 2};
inline constexpr Table stage_builds{"stage_builds", "stage, position, build", "stage, position", 2};
inline constexpr Table bisection{"bisection", "id, candidates, change, is_conclusive, findings", "id", 2};

inline constexpr Table texts{"texts", "id, digest, text", "id", 2};
inline constexpr Table kernel_code{"kernel_code", "id, build, kernel, architecture, digest, assembly_id",
                                   "id", 2};
inline constexpr Table code_metrics{"code_metrics", "code_id, name, unit, source, value", "code_id", 2};
inline constexpr Table kernel_metrics{"kernel_metrics", "measurement_id, kernel, name, unit, source, value",
                                      "measurement_id", 2};

inline constexpr Table tracks{"tracks", "id, device, name, unit, source", "id", 2};
inline constexpr Table track_blocks{"track_blocks", "id, track_id, origin_ns, points", "id", 2};

inline constexpr Table host_names{"host_names", "id, name", "id", 2};
inline constexpr Table host_lanes{"host_lanes", "id, process, thread, activity", "id", 2};
inline constexpr Table host_blocks{"host_blocks", "first_id, origin_ns, events", "first_id", 2};
inline constexpr Table link_blocks{"link_blocks", "id, links", "id", 2};

inline constexpr Table names{"names", "id, name"};
inline constexpr Table lanes{"lanes", "id, activity, device, queue"};
inline constexpr Table launches{
    "launches",
    "id, grid_x, grid_y, grid_z, block_x, block_y, block_z, registers, shared_bytes, bytes_moved"};
inline constexpr Table dispatch_blocks{
    "dispatch_blocks",
    "first_id, origin_ns, begin_width, duration_width, queued_width, name_width, lane_width, launch_width, "
    "measurement_width, records",
    "first_id"};
/// The only one that a file may lack.
inline constexpr Table sketch{"sketch", "id, dispatch_count, lane_id, is_busy, groups"};

inline constexpr std::array all{
    &properties, &provenance,   &warnings,       &devices,         &saved_views,  &view_settings,
    &results,    &axes,         &result_metrics, &builds,          &build_items,  &build_inputs,
    &checkouts,  &patches,      &texts,          &kernel_code,     &code_metrics, &kernel_metrics,
    &tracks,     &track_blocks, &host_names,     &host_lanes,      &host_blocks,  &link_blocks,
    &names,      &lanes,        &launches,       &dispatch_blocks, &stages,       &stage_builds,
    &bisection,  &sketch};

}  // namespace tables
}  // namespace ks::store
