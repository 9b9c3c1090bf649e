#include "app/window/run/run_monitor.h"

#include <utility>

#include "widgets/controls/qt_text.h"

namespace ks {

RunMonitor::RunMonitor(Document& document, QObject* parent) : QObject(parent), document_(document) {
  timer_.setInterval(40);
  connect(&timer_, &QTimer::timeout, this, &RunMonitor::collect);
  connect(&document, &Document::settings_changed, this, [this](const std::string& view) {
    const std::string chosen = document_.settings("history").baseline;
    if (job_ && view == "history" && !chosen.empty() && chosen != document_.data().ref_build().text)
      job_->choose_baseline({chosen});
  });
}

void RunMonitor::watch(RunJob job) {
  job_ = std::move(job);
  progress_ = {};
  identical_count_ = 0;
  clock_.start();
  timer_.start();
  document_.set_live(true);
  emit started();
  emit progressed();
}

void RunMonitor::stop(const std::function<void()>& then) {
  if (!job_) {
    if (then) then();
    return;
  }
  after_stop_ = then;
  is_stopping_ = true;
  job_->stop();
  emit progressed();
}

void RunMonitor::collect() {
  if (!job_) return;
  RunUpdate update = job_->take();
  document_.append(update.batches);
  progress_ = std::move(update.progress);
  emit progressed();
  for (const std::string& notice : update.notices) emit noticed(to_qt(notice));
  if (update.identical_configurations > identical_count_) {
    identical_count_ = update.identical_configurations;
    emit identical_found(identical_count_);
  }
  if (update.is_finished) end(std::move(update.error));
}

void RunMonitor::end(std::optional<Error> error) {
  timer_.stop();
  job_.reset();
  const RunEnding ending{std::exchange(is_stopping_, false), std::move(error),
                         static_cast<double>(clock_.elapsed()) / 1000};
  document_.set_live(false);
  emit ended(ending);
  if (const auto then = std::exchange(after_stop_, {})) then();
}

}  // namespace ks
