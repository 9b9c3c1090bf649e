// Owns the job that is running, and moves its results into the document about 25 times a second.
#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>
#include <functional>
#include <optional>

#include "engine/jobs/run_job.h"
#include "widgets/document/document.h"

namespace ks {

struct RunEnding {
  bool was_stopped = false;
  std::optional<Error> error;
  double seconds = 0;
};

class RunMonitor : public QObject {
  Q_OBJECT

 public:
  RunMonitor(Document& document, QObject* parent);

  /// No other job may be running.
  void watch(RunJob job);
  /// Returns at once. `then` runs when the job has ended and its last results are in the document.
  void stop(const std::function<void()>& then = {});

  bool is_running() const { return job_.has_value(); }
  bool is_stopping() const { return is_stopping_; }
  const RunProgress& progress() const { return progress_; }

 signals:
  void started();
  void progressed();
  void noticed(const QString& notice);
  /// The count of configurations with the same device code on both sides grew.
  void identical_found(std::size_t count);
  void ended(const ks::RunEnding& ending);

 private:
  void collect();
  void end(std::optional<Error> error);

  Document& document_;
  std::optional<RunJob> job_;
  QTimer timer_;
  QElapsedTimer clock_;
  RunProgress progress_;
  std::size_t identical_count_ = 0;
  bool is_stopping_ = false;
  std::function<void()> after_stop_;
};

}  // namespace ks
