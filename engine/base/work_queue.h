// Threads that run posted tasks in order of arrival.
#pragma once

#include <concepts>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <memory>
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
  /// Posts a function whose result, or exception, the future gives. It may take the queue's stop token.
  template <std::invocable<const std::stop_token&> Function>
  auto ask(Function function) {
    using Result = std::invoke_result_t<Function, const std::stop_token&>;
    const auto task =
        std::make_shared<std::packaged_task<Result(const std::stop_token&)>>(std::move(function));
    auto answer = task->get_future();
    post([task](const std::stop_token& stop) { (*task)(stop); });
    return answer;
  }
  template <std::invocable Function>
  auto ask(Function function) {
    return ask([own = std::move(function)](const std::stop_token&) mutable { return own(); });
  }

 private:
  void work(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any posted_;
  std::deque<Task> tasks_;
  std::vector<std::jthread> threads_;
};

/// Calls the function for each item on a thread of its own, so it suits work that mostly waits.
template <class Item, class Function>
auto map_in_parallel(const std::vector<Item>& items, Function function) {
  using Result = decltype(function(items.front()));
  std::vector<std::future<Result>> answers;
  answers.reserve(items.size());
  for (const Item& item : items) answers.push_back(std::async(std::launch::async, function, std::cref(item)));
  std::vector<Result> results;
  results.reserve(items.size());
  for (auto& answer : answers) results.push_back(answer.get());
  return results;
}

}  // namespace ks
