#include "engine/base/work_queue.h"

namespace ks {

WorkQueue::WorkQueue(unsigned thread_count) {
  for (unsigned i = 0; i < thread_count; ++i)
    threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

void WorkQueue::post(Task task) {
  const std::scoped_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  posted_.notify_one();
}

void WorkQueue::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (posted_.wait(lock, stop, [&] { return !tasks_.empty(); }) && !stop.stop_requested()) {
    const Task task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    task(stop);
    lock.lock();
  }
}

}  // namespace ks
