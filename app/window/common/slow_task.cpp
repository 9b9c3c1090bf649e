#include "app/window/common/slow_task.h"

#include <atomic>
#include <exception>
#include <thread>
#include <utility>

namespace ks {

struct SlowTask::Worker {
  std::atomic<double> fraction = -1;
  std::atomic<bool> is_finished = false;
  Delivery delivery;
  bool has_failed = false;
  std::function<void()> after_success;
  std::jthread thread;
};

SlowTask::SlowTask(QObject* parent) : QObject(parent) {
  timer_.setInterval(20);
  connect(&timer_, &QTimer::timeout, this, &SlowTask::poll);
}

SlowTask::~SlowTask() = default;

void SlowTask::launch(const QString& title, std::function<Delivery(const TaskContext&)> work) {
  cancel();
  Worker& worker = workers_.emplace_back();
  worker.thread = std::jthread([this, &worker, work = std::move(work)](const std::stop_token& stop) mutable {
    try {
      worker.delivery = work({stop, [&worker](double fraction) { worker.fraction = fraction; }});
    } catch (const std::exception& error) {
      worker.has_failed = true;
      worker.delivery = [this, message = QString::fromUtf8(error.what())] { emit failed(message); };
    }
    // What is large is freed here, and not on the GUI thread.
    if (stop.stop_requested()) worker.delivery = nullptr;
    work = nullptr;
    worker.is_finished = true;
  });
  title_ = title;
  is_busy_ = true;
  timer_.start();
  emit started();
}

void SlowTask::after_success(std::function<void()> then) {
  if (is_busy_) workers_.back().after_success = std::move(then);
}

void SlowTask::cancel() {
  if (!is_busy_) return;
  workers_.back().thread.request_stop();
  is_busy_ = false;
  emit ended();
}

void SlowTask::poll() {
  std::erase_if(workers_, [](const Worker& worker) {
    return worker.is_finished && worker.thread.get_stop_token().stop_requested();
  });
  if (!is_busy_) {
    if (workers_.empty()) timer_.stop();
    return;
  }
  Worker& current = workers_.back();
  if (!current.is_finished) {
    const double fraction = current.fraction;
    emit progressed(fraction < 0 ? std::nullopt : std::optional(fraction));
    return;
  }
  const Delivery delivery = std::move(current.delivery);
  const auto then = current.has_failed ? nullptr : std::move(current.after_success);
  workers_.pop_back();
  is_busy_ = false;
  emit ended();
  delivery();
  if (then) then();
}

}  // namespace ks
