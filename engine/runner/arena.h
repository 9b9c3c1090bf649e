// One block of device memory in which every round places its buffers afresh.
//
// Where a buffer lies can change a kernel's time by several percent. So the contenders of one round get
// the same addresses, and the next round gets others.
#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "engine/base/stopwatch.h"
#include "engine/gpu/backend.h"

namespace ks {

class Arena {
 public:
  /// `slack` is how far a buffer may move. With none, each buffer is an allocation of its own, past whose
  /// end a memory checker can see an access.
  Arena(Backend& backend, std::size_t slack) : backend_(backend), slack_(slack) {}
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena() { release(); }

  /// Makes room for buffers of these sizes. False if the device has none.
  bool reserve(std::span<const std::uint64_t> sizes);
  /// The most that reserve() can give.
  std::size_t capacity() const;
  /// Random addresses for the reserved buffers.
  std::vector<void*> place(std::mt19937_64& random);
  /// Has place() repeat its addresses for that long, for contenders that are slow to move.
  void hold_places_for(double seconds) { hold_s_ = seconds; }
  /// The next place() gives new addresses, however long they were to be held.
  void forget_places() { places_.clear(); }
  /// Leaves room for a workload that allocates for itself.
  void release_if_large();
  /// Overwrites the buffers, so that one contender's output cannot pass another's check.
  void poison(std::span<void* const> addresses) const;

 private:
  bool allocate_separately();
  void release();

  Backend& backend_;
  std::size_t slack_;
  std::vector<std::uint64_t> sizes_;
  std::byte* memory_ = nullptr;
  std::size_t size_ = 0;
  std::vector<void*> separate_;
  std::vector<void*> places_;
  Stopwatch since_move_;
  double hold_s_ = 0;
};

}  // namespace ks
