// Device memory with an owner.
#pragma once

#include <memory>

#include "engine/gpu/backend.h"

namespace ks {

struct DeviceMemoryRelease {
  Backend* backend = nullptr;
  void operator()(std::byte* memory) const { backend->release(memory); }
};

using DeviceMemory = std::unique_ptr<std::byte, DeviceMemoryRelease>;

/// Null where there is no room.
inline DeviceMemory allocate_device_memory(Backend& backend, std::size_t bytes) {
  return {static_cast<std::byte*>(backend.allocate(bytes)), {&backend}};
}

}  // namespace ks
