#include <fmt/format.h>

#include <algorithm>

#include "engine/import/traces/sqlite/sql_formats.h"
#include "engine/import/traces/vocabulary.h"

namespace ks {
namespace {

/// Each process has tables of its own, whose names end in its UUID. The plain names are views over those.
std::vector<std::string> rocpd_table_suffixes(const sqlite::Database& database) {
  constexpr std::string_view stem = "rocpd_kernel_dispatch";
  std::vector<std::string> suffixes;
  for (const std::string& table : database.tables()) {
    if (table.starts_with(stem)) suffixes.push_back(table.substr(stem.size()));
  }
  if (suffixes.size() > 1) std::erase(suffixes, "");
  std::ranges::sort(suffixes);
  return suffixes;
}

/// `number` tells this process from the others of the database, and is 0 if there are none. Its pid would
/// not, as processes on different machines may share one.
void read_rocpd_process(SqlTrace& sql, const std::string& suffix, std::size_t number) {
  const auto table = [&](std::string_view name) { return fmt::format("rocpd_{}{}", name, suffix); };
  const auto string = [&](std::string_view id) { return sql.look_up(table("string"), "string", id); };
  const auto event = [&](std::string_view column) {
    return sql.look_up(table("event"), column, "{event_id}");
  };
  const auto symbol = [&](std::string_view column) {
    return sql.look_up(table("info_kernel_symbol"), column, "{kernel_id}");
  };
  const std::string prefix = sql_text(number > 0 ? fmt::format("process {} ", number) : "");

  std::string gpus;
  sql.select(table("info_agent"), "{id}, {type_index}, {product_name}", "WHERE {type} = 'GPU' LIMIT 512",
             [&](const sqlite::Statement& row) {
               gpus += fmt::format(" WHEN {} THEN 'GPU {}'", row.integer(0), row.integer(1));
               sql.builder().note_gpu(row.text(2));
             });
  const auto device = [&](const std::string& agent) {
    return fmt::format("{0} || CASE {1} WHEN NULL THEN NULL{2} ELSE 'Agent ' || coalesce({1}, 0) END", prefix,
                       agent, gpus);
  };
  const std::string queue = "coalesce('stream ' || nullif({stream_id}, 0), 'queue ' || {queue_id}, 'queue')";
  // rocpd keeps the profiler's correlation id in "stack_id"; its "correlation_id" is the application's.
  const std::string correlation = fmt::format("{} + nullif({}, 0)", number << 44U, event("stack_id"));

  sql.read(
      {.table = table("kernel_dispatch"),
       .kind = "'kernel'",
       .name = fmt::format("coalesce(nullif({}, ''), {})", symbol("display_name"), symbol("kernel_name")),
       .device = device("{agent_id}"),
       .queue = queue,
       .correlation = correlation,
       .launch = "{grid_size_x}, {grid_size_y}, {grid_size_z}, {workgroup_size_x}, {workgroup_size_y}, "
                 "{workgroup_size_z}, " +
                 symbol("arch_vgpr_count") + " + coalesce(" + symbol("accum_vgpr_count") +
                 ", 0), {group_segment_size}",
       .has_grid_in_threads = true});
  const std::string name = string("{name_id}");
  sql.read({.table = table("memory_copy"),
            .kind = "'copy'",
            .name = name,
            .device = device("(CASE WHEN " + name +
                             " LIKE '%HOST_TO%' THEN {dst_agent_id} ELSE {src_agent_id} END)"),
            .queue = queue,
            .correlation = correlation,
            .bytes = "{size}"});
  // Regions are API calls and ROCTX ranges, whose text is the "message" in their event's JSON.
  const std::string is_range = string(event("category_id")) + " LIKE '%marker%'";
  sql.read({.table = table("region"),
            .kind = "CASE WHEN " + is_range + " THEN 'range' ELSE 'call' END",
            .name = fmt::format(
                "coalesce(CASE WHEN {0} AND json_valid({1}) THEN json_extract({1}, '$.message') END, {2})",
                is_range, event("extdata"), name),
            .device = prefix + " || 'Host'",
            .queue = "coalesce(" + sql.look_up(table("info_thread"), "tid", "{tid}") + ", {tid})",
            .correlation = correlation});
}

Trace finish_on_machine_clock(SqlTrace& sql, std::string_view format, std::string_view advice) {
  sql.builder().trace().clock = TraceClock::machine;
  return sql.builder().finish(format, advice);
}

}  // namespace

std::optional<Trace> read_rocpd(SqlTrace& sql) {
  const auto suffixes = rocpd_table_suffixes(sql.database());
  if (suffixes.empty()) return std::nullopt;
  if (sql.has_column("rocpd_kernel_dispatch" + suffixes.front(), "start_id"))
    sql.input().refuse(
        "its rocpd schema is newer than version 3; open the result of `rocpd convert --output-format csv`");
  for (std::size_t i = 0; i < suffixes.size(); ++i)
    read_rocpd_process(sql, suffixes[i], suffixes.size() > 1 ? i + 1 : 0);
  return finish_on_machine_clock(sql, "rocpd", advice::rocprof);
}

std::optional<Trace> read_rpd(SqlTrace& sql) {
  if (!sql.database().has_table("rocpd_op")) return std::nullopt;
  const auto string = [&](std::string_view id) { return sql.look_up("rocpd_string", "string", id); };
  const bool has_calls =
      sql.has_column("rocpd_api_ops", "api_id") && sql.has_column("rocpd_api_ops", "op_id");
  sql.read(
      {.table = "rocpd_op",
       .kind = string("{opType_id}"),
       .name = fmt::format("coalesce(nullif({}, ''), {})", string("{description_id}"), string("{opType_id}")),
       .device = "'GPU ' || coalesce({gpuId}, 0)",
       .queue = "coalesce('queue ' || {queueId}, 'queue')",
       .correlation = has_calls ? "calls.api_id" : "NULL",
       .rest =
           has_calls
               ? "LEFT JOIN (SELECT op_id, min(api_id) AS api_id FROM rocpd_api_ops GROUP BY op_id HAVING "
                 "count(DISTINCT api_id) = 1) calls ON calls.op_id = {id}"
               : ""});
  // Newer files keep a range's text among the strings that are not shared.
  const std::string function = string("{apiName_id}");
  const std::string message = sql.look_up(
      sql.database().has_table("rocpd_ustring") ? "rocpd_ustring" : "rocpd_string", "string", "{args_id}");
  sql.read({.table = "rocpd_api",
            .kind = fmt::format("CASE {} WHEN 'UserMarker' THEN 'range' ELSE 'call' END", function),
            .name = fmt::format("CASE {0} WHEN 'UserMarker' THEN {1} ELSE {0} END", function, message),
            .device = "'Host'",
            .queue = "{tid}",
            .correlation = "{id}"});
  return finish_on_machine_clock(sql, "rpd", advice::rpd);
}

std::optional<Trace> read_compute_database(SqlTrace& sql) {
  if (!sql.database().has_table("compute_dispatch")) return std::nullopt;
  const auto kernel = [&](std::string_view column) {
    return sql.look_up("compute_kernel", column, "{kernel_uuid}", "kernel_uuid");
  };
  std::size_t workloads = 0;
  sql.select("compute_workload", "1", "", [&](const sqlite::Statement&) { ++workloads; });
  const std::string prefix =
      workloads > 1 ? fmt::format("coalesce('workload ' || {} || ' ', '')", kernel("workload_id")) : "''";
  sql.read({.table = "compute_dispatch",
            .kind = "'kernel'",
            .name = fmt::format("coalesce({}, {{kernel_name}})", kernel("kernel_name")),
            .device = prefix + " || 'GPU ' || coalesce({gpu_id}, 0)",
            .queue = "'queue'",
            .times = "{start_timestamp}, {end_timestamp}"});
  return finish_on_machine_clock(sql, "rocprof-compute-sqlite", advice::rocprof_compute);
}

}  // namespace ks
