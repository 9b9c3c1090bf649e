// One piece of slow work at a time, off the GUI thread, with progress. A stale result is dropped.
#pragma once

#include <QObject>
#include <QString>
#include <QTimer>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <stop_token>

namespace ks {

struct TaskContext {
  std::stop_token stop;
  /// Takes fractions from 0 to 1.
  std::function<void(double)> progress;
};

class SlowTask : public QObject {
  Q_OBJECT

 public:
  explicit SlowTask(QObject* parent = nullptr);
  /// Stops the work and waits for it.
  ~SlowTask() override;

  /// Cancels earlier work. `work(context)` runs on another thread and must own all that it reads. Its result
  /// is moved into `done` on the GUI thread.
  template <class Work, class Done>
  void start(const QString& title, Work work, Done done) {
    launch(title, [work = std::move(work), done = std::move(done)](const TaskContext& context) -> Delivery {
      auto result = std::make_shared<decltype(work(context))>(work(context));
      return [result, done] { done(std::move(*result)); };
    });
  }
  /// Calls `then` after the current work's result is delivered. A failure or a cancellation forgets it.
  void after_success(std::function<void()> then);
  /// Returns at once, without waiting for the work to notice.
  void cancel();

  bool is_busy() const { return is_busy_; }
  const QString& title() const { return title_; }

 signals:
  void started();
  /// Empty until the work reports progress.
  void progressed(std::optional<double> fraction);
  /// Done, failed or cancelled. It comes before the result or the failure is delivered.
  void ended();
  void failed(const QString& message);

 private:
  using Delivery = std::function<void()>;
  struct Worker;

  void launch(const QString& title, std::function<Delivery(const TaskContext&)> work);
  void poll();

  /// While busy, the last one is current. The others are cancelled and winding down.
  std::list<Worker> workers_;
  QTimer timer_;
  QString title_;
  bool is_busy_ = false;
};

}  // namespace ks
