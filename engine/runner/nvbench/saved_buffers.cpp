#include "engine/runner/nvbench/saved_buffers.h"

namespace ks {
namespace {

constexpr unsigned char uninitialised_byte = 0xA5;

/// Copies are fastest between aligned addresses.
std::uint64_t padded_for_copy(std::uint64_t bytes) {
  constexpr std::uint64_t alignment = 4096;
  return (bytes + alignment - 1) / alignment * alignment;
}

}  // namespace

std::uint64_t SavedBuffers::bytes_for(std::span<const LastingAllocation> buffers) {
  std::uint64_t bytes = 0;
  for (const LastingAllocation& buffer : buffers) bytes += padded_for_copy(buffer.bytes);
  return bytes;
}

SavedBuffers::SavedBuffers(Backend& backend, DeviceMemory memory, std::span<const LastingAllocation> buffers,
                           KnownContents& known)
    : backend_(backend), memory_(std::move(memory)), known_(known) {
  std::byte* next = memory_.get();
  for (const LastingAllocation& allocation : buffers) {
    buffers_.push_back({allocation, next});
    next += padded_for_copy(allocation.bytes);
  }
}

void SavedBuffers::before_set_up(std::span<void* const> addresses) {
  known_.clear();
  for (std::size_t i = 0; i < buffers_.size(); ++i) {
    Buffer& buffer = buffers_[i];
    buffer = {buffer.allocation, buffer.copy, addresses[i]};
    backend_.set_bytes(buffer.address, uninitialised_byte, buffer.allocation.bytes);
    buffer.digest = backend_.digest(buffer.address, buffer.allocation.bytes);
  }
}

void SavedBuffers::after_set_up() {
  for (Buffer& buffer : buffers_) {
    if (!buffer.allocation.is_from_launch) save_if_changed(buffer);
  }
}

void SavedBuffers::after_first_launch() {
  for (Buffer& buffer : buffers_) {
    if (buffer.allocation.is_from_launch) {
      // It may be a table that later launches read, and nothing shows whether they write it.
      save_if_changed(buffer);
      buffer.is_written_by_launch = true;
    } else {
      buffer.is_written_by_launch =
          !buffer.is_saved || backend_.digest(buffer.address, buffer.allocation.bytes) != buffer.digest;
    }
  }
}

void SavedBuffers::save_if_changed(Buffer& buffer) {
  const std::uint64_t digest = backend_.digest(buffer.address, buffer.allocation.bytes);
  buffer.is_saved = std::exchange(buffer.digest, digest) != digest;
  if (buffer.is_saved) backend_.copy(buffer.copy, buffer.address, buffer.allocation.bytes);
}

void SavedBuffers::restore() {
  for (std::size_t i = 0; i < buffers_.size(); ++i) {
    const Buffer& buffer = buffers_[i];
    const auto held = known_.find(i);
    if (!buffer.is_saved || (held != known_.end() && held->second == buffer.digest)) continue;
    backend_.copy(buffer.address, buffer.copy, buffer.allocation.bytes);
    known_[i] = buffer.digest;
  }
}

void SavedBuffers::after_launch() {
  for (std::size_t i = 0; i < buffers_.size(); ++i) {
    if (buffers_[i].is_written_by_launch) known_.erase(i);
  }
}

}  // namespace ks
