// Per-kernel timestamps on AMD GPUs, from roctracer. It reports no grid, register or memory details.
#pragma once

#include <roctracer/roctracer.h>
#include <roctracer/roctracer_hip.h>

#include <mutex>
#include <stdexcept>

#include "backend.h"

namespace ks {

class KernelTracer {
 public:
  static constexpr const char* source = "roctracer activity records";

  KernelTracer() {
    roctracer_properties_t properties{};
    properties.buffer_size = std::size_t{1} << 20U;
    properties.buffer_callback_fun = take_buffer;
    require(roctracer_open_pool(&properties));
  }

  void start() { require(roctracer_enable_domain_activity(ACTIVITY_DOMAIN_HIP_OPS)); }

  /// The device must be idle.
  std::vector<TraceRecord> stop() {
    require(roctracer_disable_domain_activity(ACTIVITY_DOMAIN_HIP_OPS));
    require(roctracer_flush_activity());
    const std::scoped_lock lock(mutex_);
    return std::exchange(records_, {});
  }

 private:
  static void require(roctracer_status_t status) {
    if (status != ROCTRACER_STATUS_SUCCESS)
      throw std::runtime_error(std::string("roctracer: ") + roctracer_error_string());
  }

  static TraceRecord convert(const roctracer_record_t& activity) {
    TraceRecord record;
    const bool is_kernel = activity.op == HIP_OP_ID_DISPATCH;
    record.kind = is_kernel ? TraceRecord::Kind::kernel : TraceRecord::Kind::copy;
    const char* name = is_kernel && activity.kernel_name != nullptr
                           ? activity.kernel_name
                           : roctracer_op_string(activity.domain, activity.op, activity.kind);
    record.name = name != nullptr ? name : "unnamed kernel";
    record.begin_ns = static_cast<std::int64_t>(activity.begin_ns);
    record.end_ns = static_cast<std::int64_t>(activity.end_ns);
    record.stream = static_cast<std::uint32_t>(activity.queue_id);
    if (!is_kernel) record.bytes = activity.bytes;
    return record;
  }

  static void take_buffer(const char* begin, const char* end, void*) {
    const std::scoped_lock lock(mutex_);
    const auto* activity = reinterpret_cast<const roctracer_record_t*>(begin);
    while (reinterpret_cast<const char*>(activity) < end) {
      if (activity->op != HIP_OP_ID_BARRIER) records_.push_back(convert(*activity));
      if (roctracer_next_record(activity, &activity) != ROCTRACER_STATUS_SUCCESS) break;
    }
  }

  static inline std::mutex mutex_;
  static inline std::vector<TraceRecord> records_;
};

}  // namespace ks
