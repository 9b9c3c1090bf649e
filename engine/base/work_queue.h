// Threads that run posted tasks in order of arrival.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

namespace ks {

/// Its destructor stops the running tasks, waits for them, and drops the rest. Tasks must not throw.
class WorkQueue {
 public:
  using Task = std::function<void(const std::stop_token&)>;

  explicit WorkQueue(unsigned thread_count);
  void post(Task task);

 private:
  void work(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any posted_;
  std::deque<Task> tasks_;
  std::vector<std::jthread> threads_;
};

}  // namespace ks
