#include <fmt/format.h>

#include <array>
#include <map>
#include <set>

#include "engine/import/traces/sqlite/sql_formats.h"
#include "engine/import/traces/vocabulary.h"

namespace ks {
namespace {

/// By CUPTI's CUpti_ActivityMemcpyKind, and Nsight's additions for unified memory.
std::string cupti_copy_name() {
  static constexpr std::array directions{"HtoD",         "DtoH",         "HtoA",        "AtoH", "AtoA",
                                         "AtoD",         "DtoA",         "DtoD",        "HtoH", "PtoP",
                                         "unified HtoD", "unified DtoH", "unified DtoD"};
  std::string name = "CASE {copyKind}";
  for (std::size_t i = 0; i < directions.size(); ++i)
    name += fmt::format(" WHEN {} THEN '[CUDA memcpy {}]'", i + 1, directions[i]);
  return name + " ELSE '[CUDA memcpy]' END";
}

/// Both tools keep CUPTI's records under CUPTI's names. Returns the number of graphs.
std::size_t read_cupti_work(SqlTrace& sql, const std::string& kernel_name, const std::string& device,
                            const std::string& correlation) {
  const auto read = [&](std::string_view table, std::string kind, std::string name) {
    return sql.read({.table = fmt::format("CUPTI_ACTIVITY_KIND_{}", table),
                     .kind = std::move(kind),
                     .name = std::move(name),
                     .device = device,
                     .queue = "coalesce('stream ' || {streamId}, 'stream')",
                     .correlation = correlation,
                     .launch =
                         "{gridX}, {gridY}, {gridZ}, {blockX}, {blockY}, {blockZ}, {registersPerThread}, "
                         "{staticSharedMemory} + coalesce({dynamicSharedMemory}, 0)",
                     .bytes = "{bytes}"});
  };
  for (const auto* table : {"KERNEL", "CONCURRENT_KERNEL"}) read(table, "'kernel'", kernel_name);
  for (const auto* table : {"MEMCPY", "MEMCPY2"}) read(table, "'copy'", cupti_copy_name());
  read("MEMSET", "'memset'", "'[CUDA memset]'");
  return read("GRAPH_TRACE", "'graph'", "'CUDA graph ' || coalesce({graphId}, 0)");
}

/// Each process numbers its own GPUs and streams. With one process, those numbers are the familiar ones.
void name_nsight_lanes(SqlTrace& sql) {
  std::map<std::string, std::int64_t> machine_gpus;
  sql.select("TARGET_INFO_CUDA_DEVICE", "{pid}, {cudaId}, {gpuId}", "", [&](const sqlite::Statement& row) {
    machine_gpus[fmt::format("process {} GPU {}", row.integer(0), row.integer(1))] = row.integer(2);
  });
  DispatchTable& table = sql.builder().trace().data.dispatches;
  std::set<std::string> processes;
  for (const Lane& lane : table.lanes.values()) {
    if (lane.activity != Activity::range) processes.insert(lane.device.substr(0, lane.device.find("GPU")));
  }
  relabel_lanes(table, [&](Lane& lane) {
    const std::size_t gpu = lane.device.find("GPU");
    if (gpu == std::string::npos) return;
    if (processes.size() == 1) {
      lane.device.erase(0, gpu);
    } else if (const auto known = machine_gpus.find(lane.device); known != machine_gpus.end()) {
      lane.queue.insert(0, lane.device, 0, gpu);
      lane.device = fmt::format("GPU {}", known->second);
    }
  });
}

}  // namespace

std::optional<Trace> read_nsight(SqlTrace& sql) {
  if (!sql.database().has_table("StringIds")) return std::nullopt;
  TraceBuilder& builder = sql.builder();
  sql.select("TARGET_INFO_SESSION_START_TIME", "{utcEpochNs}", "",
             [&](const sqlite::Statement& row) { builder.trace().clock_offset = row.integer(0); });
  sql.select("TARGET_INFO_GPU", "{name}", "",
             [&](const sqlite::Statement& row) { builder.note_gpu(row.text(0)); });

  const auto string = [&](const std::string& id) {
    return fmt::format("CASE typeof({0}) WHEN 'integer' THEN {1} ELSE {0} END", id,
                       sql.look_up("StringIds", "value", id));
  };
  // A global id packs the thread into its lowest 24 bits, and the process into the next 24. Each process
  // counts its calls from 1.
  const std::string process = "(coalesce({globalPid}, {globalTid}, 0) >> 24 & 0xFFFFFF)";
  const std::string thread = "coalesce({globalTid}, 0) & 0xFFFFFF";
  const std::string correlation = "(" + process + " << 32) | (nullif({correlationId}, 0) & 0xFFFFFFFF)";
  const std::size_t graphs =
      read_cupti_work(sql, string("coalesce({demangledName}, {shortName})"),
                      "'process ' || " + process + " || ' GPU ' || coalesce({deviceId}, 0)", correlation);
  if (graphs > 0) {
    builder.log().note(fmt::format(
        "CUDA graphs were recorded as single blocks ({}), so their kernels are missing; record with "
        "`nsys profile --cuda-graph-trace=node`",
        format_count(graphs)));
  }
  // Rows without an end are marks and names of threads, unless they are push/pop or start/end ranges.
  sql.read({.table = "NVTX_EVENTS",
            .kind = "'range'",
            .name = string("coalesce({textId}, {text})"),
            .device = "'Host'",
            .queue = thread,
            .rest = "WHERE {end} IS NOT NULL"});
  sql.select(
      "NVTX_EVENTS", "1", "WHERE {end} IS NULL AND {eventType} IN (59, 60) LIMIT 1",
      [&](const sqlite::Statement&) { builder.log().note("NVTX ranges that never ended are left out"); });
  sql.read({.table = "CUPTI_ACTIVITY_KIND_RUNTIME",
            .kind = "'call'",
            .name = string("{nameId}"),
            .device = "'Host'",
            .queue = thread,
            .correlation = correlation});
  name_nsight_lanes(sql);
  return builder.finish("nsys-sqlite", advice::nsight);
}

std::optional<Trace> read_nvprof_database(SqlTrace& sql) {
  if (!sql.database().has_table("StringTable")) return std::nullopt;
  const auto string = [&](std::string_view id) { return sql.look_up("StringTable", "value", id, "_id_"); };
  read_cupti_work(sql, string("{name}"), "'GPU ' || coalesce({deviceId}, 0)", "{correlationId}");
  sql.select("CUPTI_ACTIVITY_KIND_DEVICE", string("{name}"), "",
             [&](const sqlite::Statement& row) { sql.builder().note_gpu(row.text(0)); });

  // Functions go by their numbers in cupti_runtime_cbid.h and cupti_driver_cbid.h.
  const auto read_calls = [&](std::string table, std::string name) {
    sql.read({.table = std::move(table),
              .kind = "'call'",
              .name = std::move(name),
              .device = "'Host'",
              .queue = "{threadId} & 0xFFFFFFFF",
              .correlation = "{correlationId}"});
  };
  read_calls(
      "CUPTI_ACTIVITY_KIND_RUNTIME",
      "CASE {cbid} WHEN 13 THEN 'cudaLaunch' WHEN 20 THEN 'cudaMalloc' WHEN 22 THEN 'cudaFree' WHEN 31 THEN "
      "'cudaMemcpy' "
      "WHEN 41 THEN 'cudaMemcpyAsync' WHEN 49 THEN 'cudaMemset' WHEN 51 THEN 'cudaMemsetAsync' "
      "WHEN 131 THEN 'cudaStreamSynchronize' WHEN 137 THEN 'cudaEventSynchronize' WHEN 165 THEN "
      "'cudaDeviceSynchronize' "
      "WHEN 211 THEN 'cudaLaunchKernel' WHEN 311 THEN 'cudaGraphLaunch' ELSE 'runtime call ' || {cbid} END");
  read_calls("CUPTI_ACTIVITY_KIND_DRIVER",
             "CASE {cbid} WHEN 307 THEN 'cuLaunchKernel' ELSE 'driver call ' || {cbid} END");
  return sql.builder().finish("nvprof-sqlite", advice::nvprof);
}

}  // namespace ks
