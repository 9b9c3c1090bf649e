#include "engine/jobs/sweep/task_board.h"

#include <algorithm>

namespace ks {

TaskBoard::TaskBoard(std::size_t unit_count, const std::vector<protocol::Measure>& tasks)
    : units_(unit_count), unfinished_(tasks.size()) {
  for (const protocol::Measure& task : tasks) units_.at(task.unit).waiting.push_back({task});
}

std::optional<std::uint32_t> TaskBoard::claim_unit(const std::set<std::uint32_t>& own, bool is_idle) {
  const std::scoped_lock lock(mutex_);
  std::optional<std::uint32_t> best;
  for (std::uint32_t i = 0; i < units_.size(); ++i) {
    if (units_[i].waiting.empty() || own.contains(i) || (units_[i].claims > 0 && !is_idle)) continue;
    if (!best || units_[i].claims < units_[*best].claims) best = i;
  }
  if (best) ++units_[*best].claims;
  return best;
}

void TaskBoard::release_units(const std::set<std::uint32_t>& own) {
  const std::scoped_lock lock(mutex_);
  for (const auto unit : own) --units_[unit].claims;
}

std::optional<Task> TaskBoard::take_task(const std::set<std::uint32_t>& built) {
  const std::scoped_lock lock(mutex_);
  for (const auto unit : built) {
    auto& waiting = units_[unit].waiting;
    if (waiting.empty()) continue;
    Task task = std::move(waiting.front());
    waiting.pop_front();
    return task;
  }
  return std::nullopt;
}

void TaskBoard::put_back(Task task) {
  const std::scoped_lock lock(mutex_);
  units_[task.request.unit].waiting.push_front(std::move(task));
}

void TaskBoard::finish_task() {
  const std::scoped_lock lock(mutex_);
  --unfinished_;
}

std::size_t TaskBoard::count_open(const std::set<std::uint32_t>& units) {
  const std::scoped_lock lock(mutex_);
  return std::ranges::count_if(units, [&](auto unit) { return !units_[unit].waiting.empty(); });
}

bool TaskBoard::is_finished() {
  const std::scoped_lock lock(mutex_);
  return unfinished_ == 0;
}

}  // namespace ks
