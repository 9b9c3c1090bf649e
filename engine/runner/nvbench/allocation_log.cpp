#include "engine/runner/nvbench/allocation_log.h"

#include <algorithm>

namespace ks {

AllocationLog::AllocationLog(std::span<const LastingAllocation> plan, std::span<void* const> addresses) {
  for (std::size_t i = 0; i < plan.size(); ++i) planned_[plan[i].order] = {plan[i].bytes, addresses[i]};
}

void* AllocationLog::claim(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  const auto planned = planned_.find(count_);
  if (planned == planned_.end() || planned->second.first != bytes) return nullptr;
  record(planned->second.second, bytes, true);
  return planned->second.second;
}

void AllocationLog::add(void* memory, std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  record(memory, bytes, false);
}

void AllocationLog::record(void* memory, std::uint64_t bytes, bool is_planned) {
  alive_[memory] = {count_++, bytes, launches_, is_planned};
  alive_bytes_ += bytes;
  peak_bytes_ = std::max(peak_bytes_, alive_bytes_);
}

bool AllocationLog::release(void* memory) {
  const std::scoped_lock lock(mutex_);
  const auto node = alive_.extract(memory);
  if (node.empty()) return false;
  alive_bytes_ -= node.mapped().bytes;
  has_freed_older_ = has_freed_older_ || node.mapped().launch < launches_;
  return node.mapped().is_planned;
}

std::vector<LastingAllocation> AllocationLog::lasting() const {
  std::vector<LastingAllocation> result;
  for (const auto& [memory, entry] : alive_) {
    if (entry.launch <= 1) result.push_back({entry.order, entry.bytes, entry.launch == 1});
  }
  std::ranges::sort(result, {}, &LastingAllocation::order);
  return result;
}

bool AllocationLog::reallocates() const {
  return has_freed_older_ ||
         std::ranges::any_of(alive_, [](const auto& one) { return one.second.launch > 1; });
}

bool AllocationLog::follows_plan() const {
  return alive_.size() == planned_.size() &&
         std::ranges::all_of(alive_, [](const auto& one) { return one.second.is_planned; });
}

}  // namespace ks
