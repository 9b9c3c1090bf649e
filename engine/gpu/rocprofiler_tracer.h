// Per-kernel timestamps and launch details on AMD GPUs, from rocprofiler-sdk. It has never run on one.
#pragma once

#include <rocprofiler-sdk/registration.h>
#include <rocprofiler-sdk/rocprofiler.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <stdexcept>

#include "backend.h"

namespace ks {

class KernelTracer {
 public:
  static constexpr const char* source = "rocprofiler-sdk dispatch records";

  /// Must come before the HIP runtime starts, which it has in an interpreter that has used the GPU.
  static void register_tool() { shared().status = rocprofiler_force_configure(configure); }

  KernelTracer() { require(shared().status); }

  void start() { require(rocprofiler_start_context(shared().work)); }

  /// The device must be idle.
  std::vector<TraceRecord> stop() {
    require(rocprofiler_flush_buffer(shared().buffer));
    require(rocprofiler_stop_context(shared().work));
    const std::scoped_lock lock(shared().mutex);
    return std::exchange(shared().records, {});
  }

 private:
  using Symbol = rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t;

  struct Shared {
    rocprofiler_status_t status = ROCPROFILER_STATUS_ERROR;
    /// Kernels are loaded while no work is traced, so their symbols have a context that never stops.
    rocprofiler_context_id_t symbols{};
    rocprofiler_context_id_t work{};
    rocprofiler_buffer_id_t buffer{};
    std::mutex mutex;
    std::map<rocprofiler_kernel_id_t, TraceRecord> kernels;
    std::vector<TraceRecord> records;
  };

  /// It is needed before static constructors run, and after destructors do.
  static Shared& shared() {
    static auto* const only = new Shared;
    return *only;
  }

  static void require(rocprofiler_status_t status) {
    if (status != ROCPROFILER_STATUS_SUCCESS)
      throw std::runtime_error(std::string("rocprofiler-sdk: ") + rocprofiler_get_status_string(status));
  }

  static rocprofiler_tool_configure_result_t* configure(std::uint32_t, const char*, std::uint32_t,
                                                        rocprofiler_client_id_t* client) {
    static rocprofiler_tool_configure_result_t tool{sizeof(tool), initialize, nullptr, nullptr};
    client->name = "KernelScope";
    return &tool;
  }

  static int initialize(rocprofiler_client_finalize_t, void*) {
    constexpr std::size_t buffer_bytes = std::size_t{1} << 20U;
    Shared& own = shared();
    try {
      require(rocprofiler_create_context(&own.symbols));
      require(rocprofiler_configure_callback_tracing_service(
          own.symbols, ROCPROFILER_CALLBACK_TRACING_CODE_OBJECT, nullptr, 0, take_symbol, nullptr));
      require(rocprofiler_create_context(&own.work));
      require(rocprofiler_create_buffer(own.work, buffer_bytes, buffer_bytes / 2,
                                        ROCPROFILER_BUFFER_POLICY_LOSSLESS, take_buffer, nullptr,
                                        &own.buffer));
      for (const auto kind :
           {ROCPROFILER_BUFFER_TRACING_KERNEL_DISPATCH, ROCPROFILER_BUFFER_TRACING_MEMORY_COPY})
        require(rocprofiler_configure_buffer_tracing_service(own.work, kind, nullptr, 0, own.buffer));
      require(rocprofiler_start_context(own.symbols));
      return 0;
    } catch (const std::runtime_error&) {
      // start() then fails, and the back end goes by events.
      own.work = {};
      return -1;
    }
  }

  static void take_symbol(rocprofiler_callback_tracing_record_t event, rocprofiler_user_data_t*, void*) {
    if (event.operation != ROCPROFILER_CODE_OBJECT_DEVICE_KERNEL_SYMBOL_REGISTER ||
        event.phase != ROCPROFILER_CALLBACK_PHASE_LOAD)
      return;
    const auto& symbol = *static_cast<const Symbol*>(event.payload);
    TraceRecord kernel;
    // The name is that of the kernel's descriptor.
    kernel.name = symbol.kernel_name;
    kernel.name.resize(std::min(kernel.name.rfind(".kd"), kernel.name.size()));
    kernel.registers = symbol.arch_vgpr_count + symbol.accum_vgpr_count;
    const std::scoped_lock lock(shared().mutex);
    shared().kernels[symbol.kernel_id] = std::move(kernel);
  }

  static TraceRecord convert(const rocprofiler_buffer_tracing_kernel_dispatch_record_t& dispatch) {
    const rocprofiler_kernel_dispatch_info_t& launch = dispatch.dispatch_info;
    TraceRecord record = shared().kernels[launch.kernel_id];
    if (record.name.empty()) record.name = "unnamed kernel";
    record.begin_ns = static_cast<std::int64_t>(dispatch.start_timestamp);
    record.end_ns = static_cast<std::int64_t>(dispatch.end_timestamp);
    record.stream = static_cast<std::uint32_t>(launch.queue_id.handle);
    record.shared_bytes = launch.group_segment_size;
    record.block = {launch.workgroup_size.x, launch.workgroup_size.y, launch.workgroup_size.z};
    // AMD's grid counts threads.
    record.grid = {launch.grid_size.x, launch.grid_size.y, launch.grid_size.z};
    for (std::size_t i = 0; i < 3; ++i)
      record.grid[i] = record.block[i] == 0 ? 0 : (record.grid[i] - 1) / record.block[i] + 1;
    return record;
  }

  static TraceRecord convert(const rocprofiler_buffer_tracing_memory_copy_record_t& copy) {
    TraceRecord record;
    record.kind = TraceRecord::Kind::copy;
    record.name = "Memcpy";
    record.begin_ns = static_cast<std::int64_t>(copy.start_timestamp);
    record.end_ns = static_cast<std::int64_t>(copy.end_timestamp);
    record.bytes = copy.bytes;
    return record;
  }

  static void take_buffer(rocprofiler_context_id_t, rocprofiler_buffer_id_t,
                          rocprofiler_record_header_t** headers, std::size_t count, void*, std::uint64_t) {
    const std::scoped_lock lock(shared().mutex);
    for (std::size_t i = 0; i < count; ++i) {
      const rocprofiler_record_header_t& header = *headers[i];
      if (header.category != ROCPROFILER_BUFFER_CATEGORY_TRACING) continue;
      if (header.kind == ROCPROFILER_BUFFER_TRACING_KERNEL_DISPATCH)
        shared().records.push_back(
            convert(*static_cast<rocprofiler_buffer_tracing_kernel_dispatch_record_t*>(header.payload)));
      if (header.kind == ROCPROFILER_BUFFER_TRACING_MEMORY_COPY)
        shared().records.push_back(
            convert(*static_cast<rocprofiler_buffer_tracing_memory_copy_record_t*>(header.payload)));
    }
  }
};

/// Runs before the constructor that hands this module's kernels to HIP.
__attribute__((constructor(101))) static void register_kernel_tracer() {
  KernelTracer::register_tool();
}

}  // namespace ks
