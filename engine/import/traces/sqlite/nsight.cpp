#include "engine/import/traces/sqlite/nsight.h"

#include <fmt/format.h>

#include <array>
#include <map>

#include "engine/import/traces/sqlite/table_scan.h"

namespace ks {
namespace {

/// A global id packs the thread into its lowest 24 bits, and the process into the next 24.
constexpr std::uint64_t nsight_id_part(std::int64_t global_id, unsigned shift) {
  return static_cast<std::uint64_t>(global_id) >> shift & 0xFFFFFFU;
}
constexpr std::uint64_t nsight_process(std::int64_t global_id) {
  return nsight_id_part(global_id, 24);
}
/// Each process counts its calls from 1.
constexpr std::uint64_t nsight_call_id(std::int64_t global_id, std::int64_t correlation) {
  return nsight_process(global_id) << 32U | static_cast<std::uint32_t>(correlation);
}

/// By CUPTI's CUpti_ActivityMemcpyKind, and Nsight's additions for unified memory.
std::string nsight_copy_name(std::int64_t kind) {
  static constexpr std::array directions{"HtoD",         "DtoH",         "HtoA",        "AtoH", "AtoA",
                                         "AtoD",         "DtoA",         "DtoD",        "HtoH", "PtoP",
                                         "unified HtoD", "unified DtoH", "unified DtoD"};
  if (kind < 1 || kind > std::ssize(directions)) return "[CUDA memcpy]";
  return fmt::format("[CUDA memcpy {}]", directions[static_cast<std::size_t>(kind - 1)]);
}

class NsightReader {
 public:
  NsightReader(const sqlite::Database& database, const Input& input, const TraceOptions& options)
      : scan_(database, input, options), strings_(database, "StringIds", {"value"}) {}

  Trace read() {
    read_session();
    read_kernels();
    read_memory_operations();
    read_graphs();
    read_ranges();
    read_calls();
    name_lanes();
    return scan_.builder().finish("nsys-sqlite", advice::nsight);
  }

 private:
  using Row = sqlite::Statement;
  /// The tables of GPU work are read with these columns first, after start and end.
  enum { device_column = 2, stream_column, process_column, correlation_column, own_columns };

  void read_session() {
    Trace& trace = scan_.builder().trace();
    scan_.each_row("TARGET_INFO_SESSION_START_TIME", {"utcEpochNs"},
                   [&](const Row& row) { trace.clock_offset = row.integer(0); });
    scan_.each_row("TARGET_INFO_GPU", {"name"},
                   [&](const Row& row) { scan_.builder().note_gpu(row.text(0)); });
    scan_.each_row("TARGET_INFO_CUDA_DEVICE", {"pid", "cudaId", "gpuId"}, [&](const Row& row) {
      machine_gpus_[fmt::format("process {} GPU {}", row.integer(0), row.integer(1))] = row.integer(2);
    });
  }

  void add_gpu_work(const Row& row, Activity activity, std::string_view name, const Launch& launch = {}) {
    const std::uint64_t process = nsight_process(row.integer(process_column));
    if (!first_process_) first_process_ = process;
    several_processes_ |= process != first_process_;
    device_.clear();
    fmt::format_to(std::back_inserter(device_), "process {} GPU {}", process, row.integer(device_column));
    const LaneId lane = scan_.batch().lane(activity, {{}, device_}, {"stream", row.text(stream_column)});
    const std::int64_t correlation = row.integer(correlation_column);
    scan_.add(row, name, lane, launch,
              correlation > 0 ? queued_by_call(nsight_call_id(row.integer(process_column), correlation))
                              : unknown_time);
  }

  void read_kernels() {
    enum {
      name = own_columns,
      short_name,
      grid,
      block = grid + 3,
      registers = block + 3,
      static_shared,
      dynamic_shared
    };
    scan_.each_row(
        "CUPTI_ACTIVITY_KIND_KERNEL",
        {"start", "end", "deviceId", "streamId", "globalPid", "correlationId", "demangledName", "shortName",
         "gridX", "gridY", "gridZ", "blockX", "blockY", "blockZ", "registersPerThread", "staticSharedMemory",
         "dynamicSharedMemory"},
        [&](const Row& row) {
          Launch launch;
          set_grid_of_blocks(launch, extents_in(row, grid), extents_in(row, block));
          launch.registers = launch_figure(count_in(row, registers));
          if (const auto shared = count_in(row, static_shared)) {
            launch.shared_bytes = launch_figure(*shared + count_in(row, dynamic_shared).value_or(0));
          }
          add_gpu_work(row, Activity::kernel, string_in(row, row.is_null(name) ? short_name : name), launch);
        });
  }

  void read_memory_operations() {
    enum { bytes = own_columns, copy_kind };
    const std::initializer_list<std::string_view> columns{
        "start", "end", "deviceId", "streamId", "globalPid", "correlationId", "bytes", "copyKind"};
    scan_.each_row("CUPTI_ACTIVITY_KIND_MEMCPY", columns, [&](const Row& row) {
      add_gpu_work(row, Activity::copy, nsight_copy_name(row.integer(copy_kind)),
                   {.bytes_moved = count_in(row, bytes).value_or(0)});
    });
    scan_.each_row("CUPTI_ACTIVITY_KIND_MEMSET", columns, [&](const Row& row) {
      add_gpu_work(row, Activity::memset, "[CUDA memset]", {.bytes_moved = count_in(row, bytes).value_or(0)});
    });
  }

  void read_graphs() {
    std::size_t launches = 0;
    scan_.each_row("CUPTI_ACTIVITY_KIND_GRAPH_TRACE",
                   {"start", "end", "deviceId", "streamId", "globalPid", "correlationId", "graphId"},
                   [&](const Row& row) {
                     ++launches;
                     add_gpu_work(row, Activity::range,
                                  fmt::format("CUDA graph {}", row.integer(own_columns)));
                   });
    if (launches == 0) return;
    scan_.builder().log().note(fmt::format(
        "CUDA graphs were recorded as single blocks ({}), so their kernels are missing and they are "
        "shown as ranges; record with `nsys profile --cuda-graph-trace=node`",
        format_count(launches)));
  }

  void read_ranges() {
    enum { type = 2, text, text_id, thread };
    scan_.each_row("NVTX_EVENTS", {"start", "end", "eventType", "text", "textId", "globalTid"},
                   [&](const Row& row) {
                     // Rows without an end are marks and names of threads, unless they are push/pop or
                     // start/end ranges.
                     if (row.is_null(1)) {
                       if (row.integer(type) == 59 || row.integer(type) == 60)
                         scan_.batch().log().note("NVTX ranges that never ended are left out");
                       return;
                     }
                     const std::string id = std::to_string(nsight_id_part(row.integer(thread), 0));
                     const LaneId lane = scan_.batch().lane(Activity::range, {"Host", {}}, {"thread", id});
                     scan_.add(row, row.is_null(text_id) ? row.text(text) : string_in(row, text_id), lane);
                   });
  }

  void read_calls() {
    enum { start, thread, correlation, name };
    scan_.each_row("CUPTI_ACTIVITY_KIND_RUNTIME", {"start", "globalTid", "correlationId", "nameId"},
                   [&](const Row& row) {
                     if (!row.is_integer(start) || !is_launch_call(string_in(row, name))) return;
                     scan_.batch().add_call(
                         {nsight_call_id(row.integer(thread), row.integer(correlation)), row.integer(start)});
                   });
  }

  /// Each process numbers its own GPUs and streams. With one process, those numbers are the familiar ones.
  void name_lanes() {
    relabel_lanes(scan_.builder().trace().data.dispatches, [&](Lane& lane) {
      const std::size_t gpu = lane.device.find("GPU");
      if (gpu == std::string::npos) return;
      if (!several_processes_) {
        lane.device.erase(0, gpu);
      } else if (const auto known = machine_gpus_.find(lane.device); known != machine_gpus_.end()) {
        lane.queue.insert(0, lane.device, 0, gpu);
        lane.device = fmt::format("GPU {}", known->second);
      }
    });
  }

  std::string_view string_in(const Row& row, int column) {
    return row.is_integer(column) ? strings_.text(row.integer(column)) : row.text(column);
  }

  TableScan scan_;
  RowLookup strings_;
  std::map<std::string, std::int64_t> machine_gpus_;
  std::optional<std::uint64_t> first_process_;
  bool several_processes_ = false;
  std::string device_;
};

}  // namespace

std::optional<Trace> read_nsight(const sqlite::Database& database, const Input& input,
                                 const TraceOptions& options) {
  if (!database.has_table("StringIds")) return std::nullopt;
  return NsightReader(database, input, options).read();
}

}  // namespace ks
