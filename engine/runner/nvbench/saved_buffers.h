// A copy of what a benchmark's set-up wrote to the shared buffers, from which each sample gets its input.
//
// Putting everything back would take longer than most kernels. So a buffer is left alone if the set-up left
// it uninitialised, or if it still holds the right content.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "engine/runner/nvbench/allocation_log.h"
#include "engine/runner/nvbench/device_memory.h"

namespace ks {

/// By position, the digest of each shared buffer whose content is known.
using KnownContents = std::map<std::size_t, std::uint64_t>;

class SavedBuffers {
 public:
  static std::uint64_t bytes_for(std::span<const LastingAllocation> buffers);

  /// `memory` has bytes_for(buffers). All that use the same buffers must share `known`.
  SavedBuffers(Backend& backend, DeviceMemory memory, std::span<const LastingAllocation> buffers,
               KnownContents& known);

  /// Saving takes these three steps.
  void before_set_up(std::span<void* const> addresses);
  void after_set_up();
  void after_first_launch();

  void restore();
  void after_launch();

 private:
  struct Buffer {
    LastingAllocation allocation;
    std::byte* copy = nullptr;
    void* address = nullptr;
    /// Of what it held at the last step that looked at it.
    std::uint64_t digest = 0;
    bool is_saved = false;
    bool is_written_by_launch = false;
  };

  /// Saves it if its content has changed since the last step.
  void save_if_changed(Buffer& buffer);

  Backend& backend_;
  DeviceMemory memory_;
  std::vector<Buffer> buffers_;
  KnownContents& known_;
};

}  // namespace ks
