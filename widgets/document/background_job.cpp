#include "widgets/document/background_job.h"

#include <QEvent>
#include <QWidget>
#include <algorithm>
#include <utility>

namespace ks {

BackgroundJob::BackgroundJob(QWidget& owner, std::function<Work()> prepare)
    : owner_(owner), prepare_(std::move(prepare)) {
  owner_.installEventFilter(this);
  timer_.setSingleShot(true);
  connect(&timer_, &QTimer::timeout, this, [this] {
    if (is_wanted_ && owner_.isVisible() && !worker_.joinable()) start();
  });
}

// The worker is the last member, so it is stopped and joined before anything that it writes is destroyed.
BackgroundJob::~BackgroundJob() = default;

void BackgroundJob::request() {
  is_wanted_ = is_urgent_ = true;
  worker_.request_stop();
  schedule();
}

void BackgroundJob::request_throttled() {
  is_wanted_ = true;
  if (!timer_.isActive()) schedule();
}

void BackgroundJob::settle() {
  while (is_wanted_ || worker_.joinable()) {
    if (!worker_.joinable()) start();
    finish();
  }
  if (error_) std::rethrow_exception(error_);
}

bool BackgroundJob::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::Show) schedule();
  return false;
}

void BackgroundJob::schedule() {
  if (!is_wanted_ || worker_.joinable()) return;
  const qint64 wait_ms = is_urgent_ || !since_finish_.isValid() ? 0 : pause_ms_ - since_finish_.elapsed();
  timer_.start(static_cast<int>(std::max<qint64>(wait_ms, 0)));
}

void BackgroundJob::start() {
  timer_.stop();
  is_wanted_ = is_urgent_ = false;
  error_ = nullptr;
  worker_ = std::jthread([this, work = prepare_(), number = ++run_number_](const std::stop_token& stop) {
    try {
      delivery_ = work(stop);
    } catch (...) {
      error_ = std::current_exception();
    }
    const auto collect = [this, number] {
      // settle() may have collected this run already.
      if (number == run_number_ && worker_.joinable()) finish();
    };
    QMetaObject::invokeMethod(this, collect, Qt::QueuedConnection);
  });
}

void BackgroundJob::finish() {
  worker_.join();
  const Delivery delivery = std::exchange(delivery_, {});
  if (worker_.get_stop_token().stop_requested()) {
    error_ = nullptr;
  } else if (error_) {
    try {
      std::rethrow_exception(error_);
    } catch (const std::exception& error) {
      emit failed(QString::fromUtf8(error.what()));
    }
  } else {
    delivery();
  }
  since_finish_.start();
  schedule();
}

}  // namespace ks
