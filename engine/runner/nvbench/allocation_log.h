// The device allocations of one call of a benchmark's function, and which of them get the runner's buffers.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "engine/workloads/compat/nvbench/runner/abi.h"

namespace ks {

/// An allocation that lasts through all launches. A later call is expected to repeat it.
struct LastingAllocation {
  /// How many allocations came before it.
  std::size_t order = 0;
  std::uint64_t bytes = 0;
  /// Made by the first launch, as a caching allocator does for temporary storage.
  bool is_from_launch = false;
};

class AllocationLog final : public nvbench_abi::Allocator {
 public:
  /// The allocations of `plan` get these addresses, one each.
  AllocationLog(std::span<const LastingAllocation> plan, std::span<void* const> addresses);

  void* claim(std::size_t bytes) override;
  void add(void* memory, std::size_t bytes) override;
  bool release(void* memory) override;
  void add_foreign() override { has_foreign_ = true; }

  void begin_launch() { ++launches_; }
  /// Those that are alive now, less those that launches after the first have made.
  std::vector<LastingAllocation> lasting() const;
  /// Whether a launch has freed older memory, or one after the first has kept new memory.
  bool reallocates() const;
  /// Whether the plan's allocations are alive, and no others.
  bool follows_plan() const;
  bool has_foreign() const { return has_foreign_; }
  bool is_empty() const { return alive_.empty(); }
  std::uint64_t peak_bytes() const { return peak_bytes_; }

 private:
  struct Entry {
    std::size_t order = 0;
    std::uint64_t bytes = 0;
    /// 0 for the set-up.
    std::size_t launch = 0;
    bool is_planned = false;
  };

  void record(void* memory, std::uint64_t bytes, bool is_planned);

  /// By order: the size and the address.
  std::map<std::size_t, std::pair<std::uint64_t, void*>> planned_;
  /// A benchmark may allocate from several threads.
  std::mutex mutex_;
  std::map<void*, Entry> alive_;
  std::size_t count_ = 0;
  std::size_t launches_ = 0;
  std::uint64_t alive_bytes_ = 0;
  std::uint64_t peak_bytes_ = 0;
  bool has_freed_older_ = false;
  bool has_foreign_ = false;
};

}  // namespace ks
