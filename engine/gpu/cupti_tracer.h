// Per-kernel timestamps on NVIDIA GPUs.
#pragma once

#include <mutex>

#include "cupti_records.h"

namespace ks {

class KernelTracer {
 public:
  static constexpr const char* source = "CUPTI activity records";

  KernelTracer() { cupti::require(cuptiActivityRegisterCallbacks(cupti::give_buffer, take_buffer)); }

  void start() {
    for (const auto kind : cupti::device_kinds) cupti::require(cuptiActivityEnable(kind));
  }

  /// The device must be idle.
  std::vector<TraceRecord> stop() {
    for (const auto kind : cupti::device_kinds) cupti::require(cuptiActivityDisable(kind));
    cupti::require(cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED));
    const std::scoped_lock lock(mutex_);
    return std::exchange(records_, {});
  }

 private:
  static void CUPTIAPI take_buffer(CUcontext, std::uint32_t, std::uint8_t* buffer, std::size_t,
                                   std::size_t size) {
    const std::scoped_lock lock(mutex_);
    cupti::for_each_activity(buffer, size, [](const CUpti_Activity& activity) {
      if (TraceRecord record; cupti::convert(activity, record)) records_.push_back(std::move(record));
    });
    std::free(buffer);
  }

  // CUPTI's callbacks take no context.
  static inline std::mutex mutex_;
  static inline std::vector<TraceRecord> records_;
};

}  // namespace ks
