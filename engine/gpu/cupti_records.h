// Turns CUPTI's activity buffers into trace records, for the back end and for the injected tracer.
#pragma once

#include <cupti.h>

#include <cstdlib>
#include <stdexcept>

#include "backend.h"

namespace ks::cupti {

// Later versions of each record only add fields behind the ones that are read here.
using KernelRecord = CUpti_ActivityKernel4;
using CopyRecord = CUpti_ActivityMemcpy;
using PeerCopyRecord = CUpti_ActivityMemcpyPtoP;
using MemsetRecord = CUpti_ActivityMemset;

inline constexpr CUpti_ActivityKind device_kinds[] = {CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
                                                      CUPTI_ACTIVITY_KIND_MEMCPY, CUPTI_ACTIVITY_KIND_MEMCPY2,
                                                      CUPTI_ACTIVITY_KIND_MEMSET};

inline void require(CUptiResult status) {
  if (status == CUPTI_SUCCESS) return;
  const char* text = "unknown error";
  cuptiGetResultString(status, &text);
  throw std::runtime_error(std::string("CUPTI: ") + text);
}

/// The completion callback frees it.
inline void CUPTIAPI give_buffer(std::uint8_t** buffer, std::size_t* size, std::size_t* max_records) {
  *size = std::size_t{1} << 20U;
  *buffer = static_cast<std::uint8_t*>(std::malloc(*size));
  *max_records = 0;
}

inline const char* copy_name(std::uint8_t kind) {
  switch (kind) {
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOD: return "Memcpy HtoD";
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOH: return "Memcpy DtoH";
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOD: return "Memcpy DtoD";
    case CUPTI_ACTIVITY_MEMCPY_KIND_PTOP: return "Memcpy PtoP";
    default: return "Memcpy";
  }
}

template <class Activity>
TraceRecord common_fields(TraceRecord::Kind kind, const char* name, const Activity& activity) {
  TraceRecord record;
  record.kind = kind;
  record.name = name != nullptr ? name : "unnamed kernel";
  record.begin_ns = static_cast<std::int64_t>(activity.start);
  record.end_ns = static_cast<std::int64_t>(activity.end);
  record.device = activity.deviceId;
  record.stream = activity.streamId;
  return record;
}

/// False for anything but a kernel, a copy or a memset.
inline bool convert(const CUpti_Activity& activity, TraceRecord& record) {
  if (activity.kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) {
    const auto& kernel = reinterpret_cast<const KernelRecord&>(activity);
    const auto extents = [](std::uint32_t x, std::uint32_t y, std::uint32_t z) {
      return std::array{x, y, z};
    };
    record = common_fields(TraceRecord::Kind::kernel, kernel.name, kernel);
    record.grid = extents(kernel.gridX, kernel.gridY, kernel.gridZ);
    record.block = extents(kernel.blockX, kernel.blockY, kernel.blockZ);
    record.registers = kernel.registersPerThread;
    record.shared_bytes = kernel.staticSharedMemory + kernel.dynamicSharedMemory;
  } else if (activity.kind == CUPTI_ACTIVITY_KIND_MEMCPY) {
    const auto& copy = reinterpret_cast<const CopyRecord&>(activity);
    record = common_fields(TraceRecord::Kind::copy, copy_name(copy.copyKind), copy);
    record.bytes = copy.bytes;
  } else if (activity.kind == CUPTI_ACTIVITY_KIND_MEMCPY2) {
    const auto& copy = reinterpret_cast<const PeerCopyRecord&>(activity);
    record = common_fields(TraceRecord::Kind::copy, copy_name(CUPTI_ACTIVITY_MEMCPY_KIND_PTOP), copy);
    record.bytes = copy.bytes;
  } else if (activity.kind == CUPTI_ACTIVITY_KIND_MEMSET) {
    const auto& memset = reinterpret_cast<const MemsetRecord&>(activity);
    record = common_fields(TraceRecord::Kind::memset, "Memset", memset);
    record.bytes = memset.bytes;
  } else {
    return false;
  }
  return true;
}

/// Of the call that launched it, for an activity that convert() takes.
inline std::uint32_t correlation_of(const CUpti_Activity& activity) {
  switch (activity.kind) {
    case CUPTI_ACTIVITY_KIND_MEMCPY: return reinterpret_cast<const CopyRecord&>(activity).correlationId;
    case CUPTI_ACTIVITY_KIND_MEMCPY2: return reinterpret_cast<const PeerCopyRecord&>(activity).correlationId;
    case CUPTI_ACTIVITY_KIND_MEMSET: return reinterpret_cast<const MemsetRecord&>(activity).correlationId;
    default: return reinterpret_cast<const KernelRecord&>(activity).correlationId;
  }
}

template <class Visit>
void for_each_activity(std::uint8_t* buffer, std::size_t size, Visit visit) {
  CUpti_Activity* activity = nullptr;
  while (cuptiActivityGetNextRecord(buffer, size, &activity) == CUPTI_SUCCESS) visit(*activity);
}

}  // namespace ks::cupti
