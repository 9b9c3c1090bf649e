#include "engine/runner/arena.h"

#include <algorithm>

namespace ks {
namespace {

/// Buffers start at multiples of this, which is more than any kernel's alignment needs.
constexpr std::size_t placement_step = 4096;
constexpr unsigned char poison_byte = 0xA5;

std::size_t whole_steps(std::size_t bytes) {
  return (bytes + placement_step - 1) / placement_step * placement_step;
}

}  // namespace

bool Arena::reserve(std::span<const std::uint64_t> sizes) {
  sizes_.assign(sizes.begin(), sizes.end());
  places_.clear();
  if (slack_ == 0) return allocate_separately();
  std::size_t needed = slack_;
  for (const auto size : sizes) needed += whole_steps(size) + slack_;
  if (needed <= size_) return true;

  const std::size_t most = capacity();
  if (needed > most) return false;
  // Allocating takes longer than measuring a small configuration, so it should be rare.
  const std::size_t wanted = std::max(needed, std::min(2 * size_, most / 4));
  release();
  memory_ = static_cast<std::byte*>(backend_.allocate(wanted));
  if (memory_ == nullptr) return false;
  size_ = wanted;
  // The first touch of a page is slow, and must not fall into a sample.
  backend_.set_bytes(memory_, poison_byte, size_);
  return true;
}

bool Arena::allocate_separately() {
  release();
  for (const auto size : sizes_) {
    void* memory = size <= capacity() ? backend_.allocate(std::max<std::size_t>(size, 1)) : nullptr;
    if (memory == nullptr) return false;
    separate_.push_back(memory);
  }
  return true;
}

std::size_t Arena::capacity() const {
  // Checks and newly loaded modules need a little memory of their own.
  return (backend_.free_bytes() + size_) / 32 * 31;
}

std::vector<void*> Arena::place(std::mt19937_64& random) {
  if (slack_ == 0) return separate_;
  if (!places_.empty() && since_move_.seconds() < hold_s_) return places_;
  since_move_.restart();
  std::uniform_int_distribution<std::size_t> steps(0, slack_ / placement_step);
  std::vector<void*> addresses;
  std::byte* next = memory_;
  for (const auto size : sizes_) {
    next += steps(random) * placement_step;
    addresses.push_back(next);
    next += whole_steps(size);
  }
  return places_ = addresses;
}

void Arena::release_if_large() {
  constexpr std::size_t never_large = 1U << 30U;
  if (size_ > never_large && size_ > capacity() / 4) release();
}

void Arena::poison(std::span<void* const> addresses) const {
  for (std::size_t i = 0; i < sizes_.size(); ++i) backend_.set_bytes(addresses[i], poison_byte, sizes_[i]);
}

void Arena::release() {
  if (memory_ != nullptr) backend_.release(memory_);
  for (void* memory : std::exchange(separate_, {})) backend_.release(memory);
  memory_ = nullptr;
  size_ = 0;
}

}  // namespace ks
